import { stringify } from 'yaml';

/** A text of exactly `count` words. Another `topic` gives another text. */
export const words = (count, topic = 'ledger') =>
  `${Array.from({ length: count }, (_, index) => [topic, 'totals', 'match', 'every', 'receipt'][index % 5]).join(' ')}.\n`;

export const withKeys = (keys, body = 'Reconcile the ledger.') => `---\n${stringify(keys)}---\n\n${body}\n`;

/** A native brief in its agent's inbox, asking for `out/<id>.md` unless the keys say otherwise. */
export function brief(id, keys = {}, body = undefined) {
  const all = { to: 'writer', artifacts: [`out/${id}.md`], ...keys };
  return { [`dispatch/inbox/${all.to}/${id}.md`]: withKeys(all, body) };
}

/** All that a finished native unit leaves, the claim last. Give `null` for a file to leave it out. */
export function finished(
  id,
  { keys = {}, body, artifact = words(50, id), reply = 'The ledger balances.\n', record = { status: 'done' } } = {},
) {
  const files = {
    [`dispatch/archive/${id}.md`]: Object.values(brief(id, keys, body))[0],
    [`out/${id}.md`]: artifact,
    [`dispatch/outbox/${id}.md`]: reply,
    [`dispatch/done/${id}.json`]: record,
  };
  return Object.fromEntries(Object.entries(files).filter(([, content]) => content !== null));
}

/** A unit's verdict or state, followed by its finding codes: `FAIL-silent-completion artifact-missing`. */
export const gist = ({ state, verdict, findings }) =>
  [verdict ?? state, ...new Set(findings.map(({ code }) => code).filter((code) => code !== 'signal-floor'))].join(' ');

/** The gist of every unit in a report, by id. */
export const gists = ({ units }) => Object.fromEntries(units.map((unit) => [unit.id, gist(unit)]));
