import fs from 'node:fs';
import type { Place } from '../config/places.js';
import { replaceFile } from '../util/files.js';
import { messageOf, Refusal } from '../util/errors.js';
import { groupBy } from '../util/collections.js';
import { problemsOf } from '../model/problem.js';
import type { Assessment, Report } from '../model/report.js';
import type { Store } from '../store/store.js';
import { named } from '../report/dashboard/names.js';
import { teamName } from '../app/dashboard/store-cache.js';
import { GENERATOR, page } from './page.js';
import { detailsOf, latestReview } from './shelves.js';

function opening(file: string): string {
  const [descriptor, buffer] = [fs.openSync(file, 'r'), Buffer.alloc(512)];
  try {
    return buffer.toString('utf8', 0, fs.readSync(descriptor, buffer));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Where the report will go. A slip of the hand must not cost the team a file, so only an earlier report is replaced. */
function reportFile(file: string): string {
  if (file === '') throw new Refusal('--html is empty. Give the name of a file to write.');
  if (!fs.existsSync(file)) return file;
  const stats = fs.statSync(file);
  if (!stats.isFile()) throw new Refusal(`--html: ${file} is not a regular file. Give the name of a file to write.`);
  if (stats.size > 0 && !opening(file).includes(GENERATOR))
    throw new Refusal(`--html: ${file} is not a report of a7sus4's, so it is left alone. Choose another name.`);
  return fs.realpathSync(file);
}

/** A report carries no keys, so its units are matched to the record by id, and by brief where an id is shared. */
function keyFinder(store: Store): (unit: Assessment) => string | undefined {
  const nameOf = ({ layout, id }: Assessment): string => `${layout}:${id}`;
  const recorded = groupBy(store.units.all(), ({ judgment }) => nameOf(judgment.assessment));
  return (unit) =>
    recorded
      .get(nameOf(unit))
      ?.find(({ judgment }, _, all) => all.length === 1 || judgment.assessment.brief === unit.brief)?.key;
}

interface Setting {
  place: Place;
  store: Store;
  now: number;
  /** How the report was filtered, in words. */
  scope?: string;
}

function writeReport(file: string, report: Report, { place, store, now, scope }: Setting): void {
  const units = named(report.units);
  const keyOf = keyFinder(store);
  const { html } = page({
    ledger: {
      team: teamName(place),
      layouts: report.layouts,
      units,
      teamProblems: problemsOf({ findings: report.findings }),
      // A review speaks of the whole team, which a filtered report was made in order not to share.
      review: scope === undefined ? latestReview(store) : undefined,
    },
    details: units.map((unit) => detailsOf(store, keyOf(unit))),
    now,
    scope,
  });
  try {
    replaceFile(file, html);
  } catch (error) {
    throw new Refusal(`--html: ${file} cannot be written (${messageOf(error)}). Choose another place.`);
  }
}

/** Checks the place before the audit's time is spent, and returns how to write the dashboard's views there as one file. */
export function reportWriter(name: string): (report: Report, setting: Setting) => void {
  const file = reportFile(name);
  return (report, setting) => writeReport(file, report, setting);
}
