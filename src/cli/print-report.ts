import * as z from 'zod';
import { type Report } from '../model/report.js';
import { reportSchema } from '../report/schema.js';
import { printJson, toJson } from './output.js';

const UNITS_AT_ONCE = 200;

/** Prints a report as JSON, checked against its schema. A long one goes out in parts, and is never held as one text. */
export function printReport(report: Report): void {
  const { units } = report;
  if (units.length <= UNITS_AT_ONCE || process.stdout.isTTY) {
    printJson(reportSchema.parse(report));
    return;
  }
  const frame = toJson(reportSchema.parse({ ...report, units: [] }));
  const gap = frame.indexOf('"units":[]') + '"units":['.length;
  const schema = z.compile(reportSchema.shape.units);
  for (let from = 0; from < units.length; from += UNITS_AT_ONCE) {
    const part = toJson(schema.parse(units.slice(from, from + UNITS_AT_ONCE))).slice(1, -1);
    process.stdout.write((from === 0 ? frame.slice(0, gap) : ',') + part);
  }
  process.stdout.write(`${frame.slice(gap)}\n`);
}
