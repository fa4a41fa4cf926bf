// The formats in which `audit` and `gate` print a report.
import fs from 'node:fs';
import { relative, sep } from 'node:path';
import type { Report } from '../model/report.js';
import { toAnnotations } from '../report/annotations.js';
import type { Block } from '../report/blocks.js';
import { withCommands } from '../report/commands.js';
import { toJunit } from '../report/junit.js';
import { toMarkdown } from '../report/markdown.js';
import { Refusal } from '../util/errors.js';
import { commandTemplate, print } from './output.js';
import { printReport } from './print-report.js';

export type Format = 'text' | 'json' | 'markdown' | 'junit' | 'github';

export function formatOf({ json, format = json ? 'json' : 'text' }: { json?: boolean; format?: Format }): Format {
  if (json && format !== 'json') throw new Refusal(`--json and --format ${format} were both given. Give one.`);
  return format;
}

/** A CI system takes paths from its checkout, of which the team's root may be a folder. */
function prefixOf(root: string): string {
  const checkout = [process.env.GITHUB_WORKSPACE, process.env.CI_PROJECT_DIR].find(
    (path) => path && fs.existsSync(path),
  );
  const folders = relative(fs.realpathSync(checkout ?? '.'), fs.realpathSync(root)).split(sep);
  return folders[0] === '' || folders[0] === '..' ? '' : `${folders.join('/')}/`;
}

/** `blocks` gives the report for people. */
export function printAs(
  format: Format,
  report: Report,
  { blocks, strict, root }: { blocks: () => Block[]; strict?: boolean; root: string },
): void {
  if (format === 'json') printReport(report);
  else if (format === 'text') print(blocks());
  else if (format === 'markdown') process.stdout.write(toMarkdown(withCommands(blocks(), commandTemplate)));
  else process.stdout.write((format === 'junit' ? toJunit : toAnnotations)(report, { strict, prefix: prefixOf(root) }));
}
