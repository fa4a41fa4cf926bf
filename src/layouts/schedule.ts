import { compact } from '../util/memoize.js';
import type { Remark } from '../model/requirements.js';
import type { FileVersion, Unit } from '../model/unit.js';
import { readHeadings } from '../text/lines.js';
import { parseDuration, parseTime } from '../text/time.js';
import { meaningless } from './declared.js';
import type { BriefFields } from './file-schemas.js';
import type { Layout } from './layout.js';
import { credible, whenSaid } from './stated-time.js';

export interface Schedule extends Pick<Unit, 'statedDispatch' | 'dispatchedAt' | 'dispatchedBy' | 'deadline'> {
  /** The times that head the brief's blocks, in a layout that dispatches again by adding one. */
  blocks: number[];
}

function datedBlocks(layout: Layout, body: string): number[] {
  return readHeadings(body, 1).flatMap(({ level, text }) => {
    const date =
      level === 2 ? /\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z| ?UTC|[+-]\d\d:?\d\d)?)?/.exec(text) : null;
    const time = date && parseTime(date[0], layout.timezone);
    return time?.ok ? [time.at] : [];
  });
}

/** When the brief says that it was dispatched, and when it is due. */
export function readSchedule(
  layout: Layout,
  version: FileVersion,
  fields: BriefFields,
  body: string,
  invalidValues: Remark[],
): Schedule {
  const time = (key: string, text: string): number | undefined => {
    const parsed = parseTime(text, layout.timezone);
    if (!parsed.ok) invalidValues.push(meaningless(key, text, parsed.cause));
    return parsed.ok ? parsed.at : undefined;
  };
  const deadline = (text: string): Unit['deadline'] => {
    const after = parseDuration(text);
    if (after !== undefined) return { after };
    const at = time('the deadline', text);
    return at === undefined ? undefined : { at };
  };

  const blocks = layout.attempts === 'headings' ? datedBlocks(layout, body) : compact<number>([]);
  const statedDispatch = fields.dispatched === undefined ? blocks[0] : time('the dispatch time', fields.dispatched);
  return {
    blocks,
    statedDispatch,
    dispatchedAt: statedDispatch === undefined ? undefined : credible(statedDispatch, version),
    dispatchedBy: Math.min(whenSaid(fields.dispatched, version, layout).latest, version.time),
    deadline: fields.deadline === undefined ? undefined : deadline(fields.deadline),
  };
}
