import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { eventually } from '../support/scratch.js';
import { OFFLINE } from './offline.js';

/** One browser for a group of tests. Returns how to open a page, which keeps its `errors` and what it `asked` for. */
export function useBrowser(executablePath) {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: OFFLINE });
  }, 180_000);
  afterAll(() => browser?.close());
  return async (url, options = {}) => {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    context.setDefaultTimeout(45_000);
    const page = Object.assign(await context.newPage(), { errors: [], asked: [] });
    page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
    page.on('pageerror', (error) => page.errors.push(error.message));
    page.on('request', (request) => page.asked.push(request.url()));
    await page.goto(url);
    return page;
  };
}

export const PHONE = { viewport: { width: 360, height: 740 } };
export const SLOW = { timeout: 240_000 };

export const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

/** Waits until History lists exactly these units. */
export const lists = (page, ids) =>
  eventually(async () => expect(await page.locator('tbody .unit').allTextContents()).toEqual(ids));

export const visit = (page, view) => page.evaluate((hash) => (globalThis.location.hash = hash), `#/${view}`);

export async function expectAccessible(page) {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  expect(passes.length).toBeGreaterThan(10);
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    page.url(),
  ).toEqual([]);
}
