import { describeLength, formatLength, isImpossible, withLine } from '../model/requirements.js';
import type { UnitFacts } from './facts.js';
import type { FindingText } from './rule.js';

type MeasuredFile = UnitFacts['soundFile'];

/** A finding for each of a file's lengths that is out of bounds. Bounds that contradict each other bind nothing. */
export function outOfBounds(
  { deliverable, path, lengths }: MeasuredFile,
  isOut: (measured: MeasuredFile['lengths'][number]) => boolean,
  remedy: string,
): FindingText[] {
  return lengths
    .filter((measured) => isOut(measured) && !isImpossible(measured))
    .map((measured) => {
      const [expected, observed] = [describeLength(measured), formatLength(measured.length, measured.unit)];
      return {
        subject: deliverable.path,
        message: `${path} has ${observed}; the brief asks for ${withLine(expected, measured.line)}.`,
        recommendation: `Have it ${remedy} if the length matters; if not, loosen the bounds in later briefs.`,
        evidence: [{ path, expected, observed }],
      };
    });
}
