import { finding } from '../model/finding.js';
import type { Receipt } from '../model/receipt.js';
import type { Finding } from '../model/report.js';
import { formatTime } from '../util/time.js';
import type { StatusReport, Unit } from '../model/unit.js';
import { whyNoClaim } from './signals.js';

export interface Stall {
  /** The deadline, where it was a deadline that passed. */
  deadline?: number;
  changedAt: number;
  pickedUp: boolean;
  lastWord?: Receipt;
}

export function stalled(unit: Unit, { deadline, changedAt, pickedUp, lastWord }: Stall): Finding {
  const { brief, agent = 'the agent' } = unit;
  const quiet = `no change since ${formatTime(changedAt)}`;
  const lead =
    deadline === undefined ? `No claim, and ${quiet}.` : `No claim by its deadline, ${formatTime(deadline)}.`;
  const [sign, recommendation] =
    lastWord?.kind === 'question'
      ? [
          `It was picked up, and has been waiting for a person since ${formatTime(lastWord.at)}.`,
          `Answer ${agent}'s question: it is not stuck.`,
        ]
      : pickedUp
        ? [
            'It was picked up, and then went quiet.',
            `See whether ${agent} is still running; if not, dispatch the work again or cancel it.`,
          ]
        : [
            'There is no sign that the brief was ever picked up.',
            `Check that ${agent} is running and receives its briefs.`,
          ];
  return finding('stalled', {
    message: `${lead} ${sign}${whyNoClaim(unit)}`,
    recommendation,
    evidence: [{ path: brief.path, line: brief.line, expected: 'a claim', observed: quiet }],
  });
}

export function reportedFailure({ agent = 'The agent' }: Unit, { path, word, reason }: StatusReport): Finding {
  const said = [word, reason].filter(Boolean).join(': ');
  return finding('reported-failure', {
    message: `${agent} reports "${said}"${reason ? '' : ', and gives no reason'}${/[.。!]$/.test(reason ?? '') ? '' : '.'}`,
    recommendation: 'Clear what stands in the way, then dispatch the work again or cancel it.',
    evidence: [{ path, observed: said }],
  });
}

export function agentError(
  { agent = 'the agent' }: Unit,
  { error = 'unknown', event, at, source }: Receipt,
  receipts: string,
): Finding {
  const retryable = /overloaded/.test(error);
  return finding('agent-error', {
    retryable,
    message: `The CLI of ${agent} stopped on the error "${error}" at ${formatTime(at)}.`,
    recommendation: retryable
      ? 'The server was overloaded: launch the agent again after a pause.'
      : 'A retry will not help until a person has mended the cause.',
    evidence: [{ ...(source ?? { path: receipts }), observed: `${event}: ${error}` }],
  });
}
