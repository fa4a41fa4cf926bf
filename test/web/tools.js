import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'vitest';

const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));

/** Tests that need a program which goes by one of `names`. Without it they are skipped aloud, or fail where CI says so. */
export function describeWith(names, title, tests) {
  const program = names.map(onPath).find(Boolean);
  const absent = `${names[0]} is not on the PATH`;
  if (program) return describe(title, () => tests(program));
  if (process.env.A7_REQUIRE_TOOLS === '1') {
    return test(title, () => {
      throw new Error(`${absent}, and A7_REQUIRE_TOOLS=1 forbids skipping.`);
    });
  }
  process.stderr.write(`Skipped, since ${absent}: ${title}.\n`);
  return describe.skip(title, () => tests(program));
}
