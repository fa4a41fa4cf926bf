import { shortIds } from '../../layouts/keys.js';
import type { UnitSummary } from '../../model/unit.js';
import { MultiMap } from '../../util/collections.js';
import { fold } from '../../util/words.js';

/** A run of letters and digits. A dot between digits stays inside it, so that `T-1.2` does not name `T-1`. */
const PART = /(?:[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]|(?<=\d)\.(?=\d))+|\p{L}+/gu;
const MOST_PARTS = 12;
/** `T001-T005`, `US-1..US-3` or `tasks 4.3 to 4.5`. What stands before the first number may be repeated before the last. */
const RANGE =
  /(?<![\w-])(?<name>[a-z]{1,12}[ -]?)(?<major>(?:\d{1,4}\.){0,3})(?<from>\d{1,5})(?: ?(?:[-–]|\.{2,3}) ?| to | through )(?:\k<name>)?\k<major>(?<to>\d{1,5})(?!\.?\d)/gi;
const MAY_HOLD_RANGE = /\d(?: ?(?:[-–]|\.{2,3}) ?| to | through )[a-z]{0,12}[ -]?\d/i;
const LONGEST_RANGE = 50;
/** An id of two numbers, such as `04-01` or `4.2-01`, counts as in "plan 04-01", and as the scope in `feat(04-01): …`. */
const TWO_NUMBERS = /^\d+(?:\.\d+)*-\d+$/;
const SCOPE = /^\W?\w+\(([^()]+)\)!?:/;

/** `TASK 007`, `task_7` and `Task-7` have the same parts. */
const partsOf = (text: string): string[] =>
  (fold(text).match(PART) ?? []).map((part) =>
    part.startsWith('0') || part.includes('.0') ? part.replace(/(?<=^|\.)0+(?=\d)/g, '') : part,
  );

export interface IdMatch {
  keys: string[];
  /** It is a short form that other units may share or once have had, such as `T001` for `cart/T001`. */
  isShortForm: boolean;
}

/** Such numbers run on from one phase to the next, where `T001` starts again. */
export const hasPlanNumber = (id: string): boolean => TWO_NUMBERS.test(id.slice(id.lastIndexOf('/') + 1));

/** `TASK-` and `46` of a text that begins with `TASK-046`, as `TASK-046-login` and `[TASK-046] Add a login` do. */
const leadingId = (text: string): RegExpExecArray | null => /^\W*([a-z]+[-_])0*(\d+)\b/.exec(fold(text));

/** Whether a message begins with an id like this one, but for its number. */
export function beginsWithSibling(message: string, id: string): boolean {
  const [own, other] = [leadingId(id), leadingId(message)];
  return own !== null && own[1] === other?.[1] && own[2] !== other?.[2];
}

/** Finds the units that a commit message or a branch's name holds the id of. */
export class UnitIds {
  readonly #whole = new MultiMap<string, string>();
  readonly #short = new MultiMap<string, string>();
  readonly #former = new MultiMap<string, string>();
  /** Ids that are one plain word, which any message might hold by chance. */
  readonly #words = new MultiMap<string, string>();
  /** For each first part, the most parts that an id starting with it has. */
  readonly #longest = new Map<string, number>();
  #hasIdWithoutDigit = false;

  constructor(units: readonly UnitSummary[], formerIdsOf: (unit: UnitSummary) => string[] = () => []) {
    for (const unit of units) {
      const { key, id } = unit;
      const local = id.slice(id.lastIndexOf('/') + 1);
      const number = /^(?:\p{L}+-)?(\d+(?:\.\d+)*)$/u.exec(local)?.[1];
      this.#add(this.#whole, id, key);
      for (const former of formerIdsOf(unit)) this.#add(this.#former, former, key);
      for (const form of [
        ...formerIdsOf(unit),
        ...shortIds(id),
        ...(/\d/.test(local) ? [local] : []),
        ...(number ? [`task ${number}`] : []),
        ...[local, ...shortIds(id)].flatMap((one) => (TWO_NUMBERS.test(one) ? `plan ${one}` : [])),
      ])
        this.#add(this.#short, form, key);
    }
  }

  /** The longest id at each place in the text. */
  inText(text: string): IdMatch[] {
    const parts = this.#hasIdWithoutDigit || /\d/.test(text) ? partsOf(text) : [];
    const found: IdMatch[] = [];
    for (let start = 0; start < parts.length; start++) {
      for (let length = this.#longest.get(parts[start] ?? '') ?? 0; length > 0; length--) {
        const name = parts.slice(start, start + length).join(' ');
        const isShortForm = this.#whole.count(name) === 0;
        // Two branches may give one id to two units, and one of them is then renumbered.
        const keys = isShortForm ? [...this.#short.get(name)] : [...this.#whole.get(name), ...this.#former.get(name)];
        if (keys.length === 0) continue;
        found.push({ keys, isShortForm });
        start += length - 1;
        break;
      }
    }
    return found;
  }

  inSubject(subject: string): IdMatch[] {
    const scope = SCOPE.exec(subject)?.[1] ?? '';
    return this.inText(TWO_NUMBERS.test(scope) ? `plan ${scope} ${subject}` : subject);
  }

  /** The ids in each range that the text gives. */
  inRanges(text: string): IdMatch[] {
    if (!MAY_HOLD_RANGE.test(text)) return [];
    return [...text.matchAll(RANGE)].flatMap(({ groups: { name = '', major = '', from = '', to } = {} }) => {
      const length = Number(to) - Number(from) + 1;
      return Array.from({ length: length <= LONGEST_RANGE ? length : 0 }, (_, nth) =>
        this.inText(
          `${name.replace(/^tasks/i, 'task')}${major}${String(Number(from) + nth).padStart(from.length, '0')}`,
        ),
      ).flat();
    });
  }

  /** A plain word counts only as the whole last segment of the name. */
  inBranchName(name: string): string[] {
    const sure = this.inText(name).filter(({ keys, isShortForm }) => !isShortForm || keys.length === 1);
    return [...sure.flatMap(({ keys }) => keys), ...this.#words.get(fold(name.slice(name.lastIndexOf('/') + 1)))];
  }

  #add(index: MultiMap<string, string>, id: string, key: string): void {
    const parts = partsOf(id).slice(0, MOST_PARTS);
    const [first = ''] = parts;
    // A bare number counts only as in "task 4".
    if (!parts.some((part) => /\p{L}/u.test(part))) return;
    if (parts.length === 1 && !/\d/.test(first)) {
      this.#words.add(first, key);
      return;
    }
    this.#hasIdWithoutDigit ||= !parts.some((part) => /\d/.test(part));
    index.add(parts.join(' '), key);
    this.#longest.set(first, Math.max(parts.length, this.#longest.get(first) ?? 0));
  }
}
