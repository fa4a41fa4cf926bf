// Groups of units that the overview counts and History lists, so that a count and its list agree.
import { needsFixNow } from '../../model/finding.js';
import { isBaseline } from '../../model/problem.js';
import type { NamedUnit, TeamData } from './types.js';

interface Group {
  label: string;
  has: (unit: NamedUnit, data: TeamData) => boolean;
}

const needsFix = ({ findings }: NamedUnit): boolean => findings.some(needsFixNow);
const isOpenWork = ({ state, isParent }: NamedUnit): boolean => state === 'open' && !isParent;
/** An artifact alone is no sign of work, since it may have been there before. */
const isActive = ({ state, nextCheckAt, signals, isParent }: NamedUnit): boolean =>
  state === 'open' &&
  (nextCheckAt !== undefined || (!isParent && signals.some(({ name, seen }) => seen && name !== 'artifact')));

/** Each name is a value of History's `outcome`. */
export const GROUPS = {
  'fix-now': { label: 'needs fixing', has: needsFix },
  baseline: {
    label: 'older problem',
    has: (unit, { baselineBefore }) => needsFix(unit) && isBaseline(Date.parse(unit.since), baselineBefore),
  },
  'in-flight': { label: 'in flight', has: isActive },
  waiting: { label: 'not started', has: (unit) => isOpenWork(unit) && !isActive(unit) },
  goal: { label: 'open goal', has: (unit) => unit.state === 'open' && !isOpenWork(unit) && !isActive(unit) },
} satisfies Record<string, Group>;

export type GroupName = keyof typeof GROUPS;

export const isGroup = (name: string): name is GroupName => Object.hasOwn(GROUPS, name);
