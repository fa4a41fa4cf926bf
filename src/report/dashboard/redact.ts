// A filtered report is handed to others, so what it keeps must not tell of what it leaves out.
import { agentsOf } from '../../model/agents.js';
import type { Assessment, Finding, Revision } from '../../model/report.js';
import { raisedOn } from '../../rules/traits.js';
import { fold } from '../../util/words.js';
import { withClaimsOf } from '../filter.js';
import type { UnitDetails } from '../unit-page.js';

const WORD_START = /(?<![^\s("`])(?<!another )\S/g;
const WORD_END = /^(?:$|[\s,;:)"`]|\.(?!\S)|'s)/;

/** Replaces each name that stands in a text as a whole word. The time taken does not grow with the number of names. */
function replacer(replacements: ReadonlyMap<string, string>): (text: string) => string {
  const lengths = [...new Set(Array.from(replacements.keys(), ({ length }) => length))].sort((a, b) => b - a);
  return (text) => {
    let [result, from] = ['', 0];
    for (const { index } of text.matchAll(WORD_START)) {
      if (index < from) continue;
      const name = lengths
        .map((length) => text.slice(index, index + length))
        .find((one) => replacements.has(one) && WORD_END.test(text.slice(index + one.length, index + one.length + 2)));
      if (name === undefined) continue;
      result += text.slice(from, index) + (replacements.get(name) ?? '');
      from = index + name.length;
    }
    return result + text.slice(from);
  };
}

const comparesUnits = raisedOn('context');

/** Unlike `plan` or `12`, it is no word or number that a sentence could hold by chance. */
const isUnmistakable = (id: string): boolean => !/^(?:[a-z]+|[\d.,]+)$/i.test(id);

export class Redaction {
  readonly #agents: Set<string>;
  readonly #briefs: Set<string>;
  readonly #everyName: (text: string) => string;
  readonly #clearNames: (text: string) => string;

  /** `agents` are those that the report is filtered by, if any. */
  constructor(kept: readonly Assessment[], all: readonly Assessment[], agents: readonly string[] = []) {
    const others = (namesOf: (unit: Assessment) => string[], own: readonly string[] = []): string[] => {
      const known = new Set([...own, ...kept.flatMap(namesOf)].map(fold));
      return all.flatMap(namesOf).filter((name) => !known.has(fold(name)));
    };
    const as = (names: string[], text: string): [string, string][] => names.map((name) => [name, text]);
    const ids = others(({ id }) => [id]);
    this.#agents = new Set(agents.map(fold));
    this.#briefs = new Set(others(({ brief }) => [brief]));
    const clear = [...as(ids.filter(isUnmistakable), 'another unit'), ...as([...this.#briefs], 'another brief')];
    const otherAgents = agents.length > 0 ? others(agentsOf, agents) : [];
    this.#clearNames = replacer(new Map(clear));
    this.#everyName = replacer(new Map([...clear, ...as(ids, 'another unit'), ...as(otherAgents, 'another agent')]));
  }

  teamFinding(finding: Finding): Finding {
    return this.#finding(finding, this.#everyName);
  }

  unit<One extends Assessment>(unit: One): One {
    const { deliverables, notes, corrects } = unit;
    return {
      ...this.#judgment(withClaimsOf(unit, [...this.#agents])),
      deliverables: deliverables.map((one) => ({ ...one, observed: this.#clearNames(one.observed) })),
      notes: notes.map(this.#clearNames),
      corrects: corrects?.filter((id) => this.#everyName(id) === id),
    };
  }

  /** Under a filter by agent, a revision stays only if it is known to be theirs, and advice only if it is on the present one. */
  details({ revisions, advice }: UnitDetails): UnitDetails {
    const isAnyones = this.#agents.size === 0;
    const isTheirs = ({ agents = [] }: Revision): boolean => agents.some((name) => this.#agents.has(fold(name)));
    return {
      revisions: revisions.filter((one) => isAnyones || isTheirs(one)).map((one) => this.#judgment(one)),
      advice:
        advice && (isAnyones || !advice.outdated) ? { ...advice, text: this.#clearNames(advice.text) } : undefined,
    };
  }

  #judgment<One extends Pick<Assessment, 'reason' | 'findings' | 'decision'>>(judgment: One): One {
    const { reason, findings, decision } = judgment;
    const maskFor = (finding?: Finding): ((text: string) => string) =>
      finding && comparesUnits(finding) ? this.#everyName : this.#clearNames;
    return {
      ...judgment,
      reason: maskFor(findings.find(({ message }) => message === reason))(reason),
      findings: findings.map((finding) => this.#finding(finding, maskFor(finding))),
      decision: decision && { ...decision, reason: this.#clearNames(decision.reason) },
    };
  }

  #finding(finding: Finding, mask: (text: string) => string): Finding {
    const { subject, message, recommendation, evidence } = finding;
    return {
      ...finding,
      subject: subject && mask(subject),
      message: mask(message),
      recommendation: mask(recommendation),
      details: finding.details?.map(mask),
      evidence: evidence
        .filter(({ path }) => !this.#briefs.has(path))
        .map((one) => ({
          ...one,
          expected: one.expected && mask(one.expected),
          observed: one.observed && mask(one.observed),
        })),
    };
  }
}
