import { stringify } from 'csv-stringify/sync';
import { didNotHold } from '../../model/claim-record.js';
import { passBasisOf } from '../../model/pass-basis.js';
import type { Report } from '../../model/report.js';
import { sanitize } from '../../report/blocks.js';

const COLUMNS = [
  ...['id', 'layout', 'brief', 'title', 'agent', 'wave', 'attempt', 'state', 'verdict', 'reason', 'codes', 'causes'],
  ...['mode', 'confidence', 'dispatchedAt', 'claimedAt', 'since', 'recordedAt', 'revisions'],
  ...['auditorVerdict', 'decision', 'decisionReason'],
  ...['verifiedBy', 'basis', 'branch', 'commits'],
  ...['firstClaim', 'firstClaimAt', 'firstClaimAgents', 'firstVerdict', 'firstCodes', 'claims', 'claimsNotHeld'],
] as const;

type Row = Record<(typeof COLUMNS)[number], string | number | string[] | null>;

/** One flat row for each unit. Every key is always there, so that the rows load as a table. */
export function rowsOf({ units }: Report): Row[] {
  return units.map(({ revisions = [], findings, decision, firstClaims = [], ...unit }) => ({
    id: unit.id,
    layout: unit.layout,
    brief: unit.brief,
    title: unit.title ?? null,
    agent: unit.agent,
    wave: unit.wave ?? null,
    attempt: unit.attempt,
    state: unit.state,
    verdict: unit.verdict,
    reason: unit.reason,
    codes: [...new Set(findings.map(({ code }) => code))],
    causes: [...new Set(findings.map(({ cause }) => cause))],
    mode: unit.preflight.mode,
    confidence: unit.preflight.confidence,
    dispatchedAt: unit.dispatchedAt ?? null,
    claimedAt: unit.claimedAt ?? null,
    since: unit.since,
    recordedAt: revisions.at(-1)?.at ?? null,
    revisions: revisions.length,
    auditorVerdict: decision?.verdict ? (revisions.findLast((one) => !one.decision)?.verdict ?? null) : unit.verdict,
    decision: decision?.kind ?? null,
    decisionReason: decision?.reason ?? null,
    verifiedBy: unit.verifiedBy ?? null,
    basis: passBasisOf({ ...unit, decision }) ?? null,
    branch: unit.work?.branch ?? null,
    commits: unit.work?.commits ?? [],
    firstClaim: firstClaims[0]?.result ?? null,
    firstClaimAt: firstClaims[0]?.at ?? null,
    firstClaimAgents: firstClaims[0]?.agents ?? [],
    firstVerdict: firstClaims[0]?.verdict ?? null,
    firstCodes: firstClaims[0]?.codes ?? [],
    claims: firstClaims.length,
    claimsNotHeld: firstClaims.filter(didNotHold).length,
  }));
}

/** Some spreadsheets skip leading blanks before they look for a formula, and some start a new cell at a semicolon. */
const cell = (text: string): string =>
  sanitize(text)
    .trim()
    .replace(/;(?=[\s"]*[-=+@])/g, ";'");

export const toCsv = (rows: readonly Row[]): string =>
  stringify([...rows], {
    header: true,
    columns: COLUMNS,
    // Without the mark, Excel reads Chinese and Japanese as mojibake.
    bom: true,
    record_delimiter: 'windows',
    escape_formulas: true,
    cast: { string: cell, object: (list) => Object.values(list).join(' ') },
  });

// JSON leaves these as they are, though a terminal obeys the first range and some readers end a line at the rest.
const UNSAFE = /[\x7f-\x9f\u2028\u2029]/g;
const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const toJsonLines = (rows: readonly Row[]): string =>
  rows.map((row) => `${JSON.stringify(row).replace(UNSAFE, escaped)}\n`).join('');
