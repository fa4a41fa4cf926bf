import { agentsOf } from '../model/agents.js';
import type { Judgment } from '../model/attempt.js';
import { coverOf, stillApplies, withDecision, type StoredDecision } from '../model/decision.js';
import { problemsOf } from '../model/problem.js';
import type { Assessment, Decision, Revision } from '../model/report.js';
import type { State, Verdict } from '../model/verdict.js';
import { verdictLine } from '../report/work-log.js';
import { digest } from '../util/digest.js';
import { iso } from '../util/time.js';
import type { Alerts } from './alerts.js';
import { decodeAttemptState, encodeAttemptState } from './attempt-state.js';
import { parseStored, type Database } from './database.js';
import type { Pending } from './pending.js';

interface Row {
  key: string;
  page: string;
  revised_at: number;
  signature: string;
  ruling: string | null;
  memory: string;
  assessment: string;
}

export interface Recorded {
  key: string;
  /** Its page, from the history folder. */
  page: string;
  revisedAt: number;
  /** Without any person's decision. */
  judgment: Judgment;
  decision?: StoredDecision;
}

function decisionIn({ ruling, assessment }: Pick<Row, 'ruling' | 'assessment'>): StoredDecision | undefined {
  if (!ruling) return undefined;
  const { covers, ...decision } = parseStored(ruling) as Omit<StoredDecision, 'covers'> & { covers?: string[] };
  // An earlier release kept only the codes. The findings on record are those that the decision was applied to.
  return { ...decision, covers: covers ?? coverOf((parseStored(assessment) as Assessment).findings) };
}

const toRecorded = (row: Row): Recorded => ({
  key: row.key,
  page: row.page,
  revisedAt: row.revised_at,
  judgment: {
    assessment: parseStored(row.assessment) as Assessment,
    attemptState: decodeAttemptState(row.memory),
  },
  decision: decisionIn(row),
});

/** A unit's row with its JSON still as text, which is quick to compare. */
export interface UnparsedUnit {
  key: string;
  assessment: string;
  decision: string | null;
}

export const parseUnit = ({ assessment, decision }: UnparsedUnit): Assessment =>
  withDecision(parseStored(assessment) as Assessment, decisionIn({ ruling: decision, assessment }));

/** As people are shown it, with their own decision applied. */
export const shown = ({ judgment, decision }: Recorded): Assessment => withDecision(judgment.assessment, decision);

/** Two assessments with the same signature are one revision: a word count may move, a conclusion may not. */
export const signatureOf = ({ attempt, state, verdict, findings, decision }: Assessment): string =>
  digest(
    JSON.stringify([
      attempt,
      state,
      verdict,
      findings.map(({ code, subject }) => `${code} ${subject ?? ''}`).sort(),
      decision,
    ]),
  );

/** An id is audited text, so only a plainly safe one is used as it stands. */
export function pageOf(key: string, { id, layout }: Assessment): string {
  const slug = id
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
    .replace(/^[.-]+|\.+$/g, '')
    .replace(/(?<=^.{60}).*/u, '');
  const isPlain =
    slug === id && key === `${layout}:${id.toLowerCase()}` && !/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(id);
  return `${layout}/${isPlain ? id : `${slug}~${digest(key).slice(0, 8)}`}.md`;
}

/** Each unit's latest judgment, and every revision before it. */
export class Units {
  constructor(
    private readonly db: Database,
    private readonly alerts: Alerts,
    private readonly pending: Pending,
  ) {}

  get(key: string): Recorded | undefined {
    const row = this.#row(key);
    return row && toRecorded(row);
  }

  has(key: string): boolean {
    return this.db.get('SELECT 1 FROM units WHERE key = ?', key) !== undefined;
  }

  keys(): { key: string; layout: string }[] {
    return this.db.all('SELECT key, layout FROM units');
  }

  all(): Recorded[] {
    return this.db.all<Row>('SELECT * FROM units').map(toRecorded);
  }

  unparsed(): UnparsedUnit[] {
    return this.db.all('SELECT key, assessment, ruling AS decision FROM units');
  }

  latest(most: number): Recorded[] {
    return this.db.all<Row>('SELECT * FROM units ORDER BY revised_at DESC, rowid DESC LIMIT ?', most).map(toRecorded);
  }

  lastRevisedAt(): number | undefined {
    return this.db.get<{ at: number | null }>('SELECT max(revised_at) AS at FROM units')?.at ?? undefined;
  }

  tally(): { state: State; verdict: Verdict | null; units: number }[] {
    return this.db.all('SELECT state, verdict, count(*) AS units FROM units GROUP BY state, verdict');
  }

  revisions(key: string): Revision[] {
    return this.db
      .all<{ revision: string }>('SELECT revision FROM revisions WHERE unit = ? ORDER BY id', key)
      .map(({ revision }) => parseStored(revision) as Revision);
  }

  /** Records a judgment, and queues its deliveries. Returns the revision, if it is a new one. Call it inside a transaction. */
  save(key: string, judgment: Judgment, now: number): Assessment | undefined {
    const row = this.#row(key);
    const decision = row && decisionIn(row);
    const kept = decision && stillApplies(decision, judgment.assessment) ? decision : undefined;
    return this.#write(key, judgment, kept, row, now);
  }

  /** Records a person's decision on the unit as it stands. Call it inside a transaction. */
  decide(key: string, decision: Omit<Decision, 'at'>, now: number): Assessment | undefined {
    const row = this.#row(key);
    if (!row) return undefined;
    const { judgment, decision: earlier } = toRecorded(row);
    const { attempt, findings } = judgment.assessment;
    // An `ack` keeps the verdict that is showing, even one that a person gave.
    const verdict = decision.verdict ?? earlier?.verdict;
    const stored = { ...decision, verdict, at: iso(now), attempt, covers: coverOf(findings) };
    return this.#write(key, judgment, stored, row, now);
  }

  #row(key: string): Row | undefined {
    return this.db.get('SELECT * FROM units WHERE key = ?', key);
  }

  #write(
    key: string,
    judgment: Judgment,
    decision: StoredDecision | undefined,
    row: Row | undefined,
    now: number,
  ): Assessment | undefined {
    const unit = withDecision(judgment.assessment, decision);
    const next = {
      signature: signatureOf(unit),
      ruling: decision ? JSON.stringify(decision) : null,
      memory: encodeAttemptState(judgment.attemptState),
      assessment: JSON.stringify(judgment.assessment),
    };
    const looksTheSame = row?.assessment === next.assessment && row.ruling === next.ruling;
    if (looksTheSame && row.memory === next.memory) return undefined;

    const isRevision = row?.signature !== next.signature;
    this.db.run(
      `INSERT INTO units VALUES (:key, :layout, :page, :state, :verdict, :revisedAt, :signature, :ruling, :memory, :assessment)
       ON CONFLICT DO UPDATE SET (state, verdict, revised_at, signature, ruling, memory, assessment)
         = (:state, :verdict, :revisedAt, :signature, :ruling, :memory, :assessment)`,
      {
        ...next,
        key,
        layout: unit.layout,
        page: pageOf(key, unit),
        state: unit.state,
        verdict: unit.verdict,
        revisedAt: isRevision ? now : row.revised_at,
      },
    );
    if (looksTheSame) return undefined;

    this.pending.addPage('unit', key);
    if (isRevision) this.#revise(key, unit, now);
    if (row ?? unit.findings.length > 0) this.alerts.sync(key, problemsOf({ units: [unit] }), now);
    return isRevision ? unit : undefined;
  }

  #revise(key: string, unit: Assessment, now: number): void {
    const { attempt, state, verdict, reason, findings, decision, claimedAt, verifiedBy } = unit;
    const last = this.revisions(key).at(-1);
    const revision: Revision = {
      attempt,
      state,
      verdict,
      at: iso(now),
      reason,
      findings,
      decision,
      agents: agentsOf(unit),
      claimedAt,
      verifiedBy,
    };
    this.db.run('INSERT INTO revisions (unit, revision) VALUES (?, ?)', key, JSON.stringify(revision));
    const isNews =
      last?.attempt !== attempt ||
      last.state !== state ||
      last.verdict !== verdict ||
      last.decision?.at !== decision?.at;
    if (isNews && (state !== 'open' || decision)) this.pending.addLine(now, verdictLine(unit, now));
    this.pending.addPage('index');
  }
}
