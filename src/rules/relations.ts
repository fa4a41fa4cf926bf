import { finding } from '../model/finding.js';
import type { Finding } from '../model/report.js';
import type { Peers } from '../model/snapshot.js';
import { formatTime } from '../util/time.js';
import type { Unit } from '../model/unit.js';
import { fold } from '../util/words.js';

/** Where one agent's work runs into another's, or into its own. */
export function boundaries(unit: Unit, { rivals, ownWork, plannedFor }: Peers): Finding[] {
  const { agent = '', brief } = unit;
  const findings = [
    ...rivals.map(({ path, id, agent: other }) =>
      finding('boundary-unclear', {
        subject: path,
        message: `${agent} held ${path} while ${other} held it too, for ${id}.`,
        recommendation: 'Give a file one owner at a time: split it, or dispatch the second unit after the first.',
        evidence: [{ path, expected: 'one agent at a time', observed: `${agent} and ${other}` }],
      }),
    ),
    ...ownWork.map((id) =>
      finding('self-validation', {
        subject: id,
        message: `${agent} reviews ${id}, which ${agent} did.`,
        recommendation: 'Send the review to an agent that does not share the context of the work.',
        evidence: [{ path: brief.path, expected: 'another reviewer', observed: agent }],
      }),
    ),
  ];
  if (!plannedFor || !agent || fold(plannedFor.agent) === fold(agent)) return findings;
  const wrongRole = finding('wrong-role', {
    message: `It is addressed to ${agent}, but step ${unit.step ?? ''} of ${unit.goal ?? ''} is planned for ${plannedFor.agent}.`,
    recommendation: 'File each step for the role that the plan names, or change the plan first.',
    evidence: [
      { path: brief.path, expected: plannedFor.agent, observed: agent },
      { path: plannedFor.brief, observed: 'the plan' },
    ],
  });
  return [...findings, wrongRole];
}

export function chainBreak({ id, next = '', brief }: Unit, dueAt: number): Finding {
  return finding('chain-break', {
    subject: next,
    message: `It passed and names ${next} as next, but no brief after it had reached ${next} by ${formatTime(dueAt)}.`,
    recommendation: `Dispatch the follow-up to ${next} with "after: ${id}".`,
    evidence: [{ path: brief.path, expected: `a brief for ${next} after ${id}`, observed: 'none' }],
  });
}
