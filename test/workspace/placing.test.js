import { describe, expect, it } from 'vitest';
import { Scenario } from '../support/scenario.js';

const CODE = 'export const total = 1;\n';

/** The first of some ticked tasks, audited beside `files`. */
async function firstOf(tasks, files) {
  const list = tasks.map((task, index) => `- [x] T00${index + 1} ${task}\n`).join('');
  const team = new Scenario({ 'specs/1-shop/tasks.md': list, 'src/other.ts': CODE, ...files }, '3h');
  return (await team.audit()).units.find(({ id }) => id.endsWith('T001'));
}

describe('code that is not at the path asked for', () => {
  it.each([
    ['src/cart.js', 'src/cart.ts'],
    ['src/CartPage.tsx', 'src/cart-page.tsx'],
    ['src/CartPage.tsx', 'src/CartPage/index.tsx'],
    ['src/cart.spec.ts', 'src/cart.test.ts'],
    ['src/models/cart.py', 'src/shop/models/carts.py'],
    ['src/queries/GetCart.ts', 'src/pages/GetCart.ts'],
    ['src/db/001_add_carts.sql', 'src/db/20260504_add_carts.sql'],
  ])('is only noted when %s was written as %s', async (asked, found) => {
    const unit = await firstOf([`Create ${asked}`], { [found]: CODE });
    expect(unit.verdict).toBeNull();
    expect(unit.deliverables[0].observed).toContain(found);
  });

  it.each([
    ['src/schemas/cart.py', 'src/models/cart.py'],
    ['src/app/cart/page.tsx', 'src/app/page.tsx'],
    ['src/cart.test.ts', 'src/cart.ts'],
    ['src/cart.css', 'src/cart.ts'],
    ['src/step1.ts', 'src/step2.ts'],
    ['src/cart-plan.md', 'notes/cart-plan.md'],
  ])('fails when %s is missing, though %s is there', async (asked, found) => {
    expect((await firstOf([`Create ${asked}`], { [found]: CODE })).verdict).toMatch(/^FAIL/);
  });

  it('fails when its like is hollow', async () => {
    expect((await firstOf(['Create src/cart.js'], { 'src/cart.ts': '// TODO\n' })).verdict).toMatch(/^FAIL/);
  });

  it("fails when its like is another task's file", async () => {
    const tasks = ['Create src/web/CartClient.ts', 'Create src/cli/CartClient.ts'];
    expect((await firstOf(tasks, { 'src/cli/CartClient.ts': CODE })).verdict).toMatch(/^FAIL/);
  });
});
