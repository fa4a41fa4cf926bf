import { expect, test } from 'vitest';
import { pathsIn } from '../../src/layouts/declared.js';

test.each([
  ['a.md, Makefile', ['a.md', 'Makefile']],
  ['Dockerfile, LICENSE, .gitignore', ['Dockerfile', 'LICENSE', '.gitignore']],
  ['docs/, bin/run, README.md', ['docs/', 'bin/run', 'README.md']],
  ['a.md,b.md', ['a.md', 'b.md']],
  ['a.md; b.md, and c.md', ['a.md', 'b.md', 'c.md']],
  ['a.md and b.md', ['a.md', 'b.md']],
  ['計画.md、Makefile，说明.MD', ['計画.md', 'Makefile', '说明.MD']],
  ['`a.md`, `Makefile`', ['a.md', 'Makefile']],
  ['a.md (new, long), b.md (deleted), app/(shop)/', ['a.md', 'app/(shop)/']],
  ['a.md, updated', ['a.md']],
  ['a.md, about 800 words', ['a.md']],
  ['a.md,', ['a.md']],
  ['lib/loan.dart — `Loan` with `payments`, `lenderName`, `dueDate`', ['lib/loan.dart']],
  ['bench/run.py::run_trial reworked', ['bench/run.py']],
  ['a.md: the plan, risks, and costs', ['a.md']],
  ['docs/Smith, John.md', ['docs/Smith, John.md']],
  ['docs/terms and conditions.md', ['docs/terms and conditions.md']],
  ['docs/pros, cons.md', ['docs/pros, cons.md']],
  ['docs/v1.2, final.md', ['docs/v1.2, final.md']],
  ['docs/(a) and (b).md', ['docs/(a) and (b).md']],
  ['docs/{a.md,b.md}', ['docs/{a.md,b.md}']],
  ['none', []],
])('%j names %j', (value, paths) => expect(pathsIn(value)).toEqual(paths));
