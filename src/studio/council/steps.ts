import fs from 'node:fs';
import { valueAt } from '../../layouts/content.js';
import { parseFields, textOf } from '../../evidence/transcripts/values.js';
import { Refusal } from '../../util/errors.js';
import { oneOf } from '../../util/schema.js';
import { statusReader } from '../../model/status.js';
import { truncate } from '../../util/words.js';
import { splitFrontMatter } from '../../text/front-matter.js';
import type { Desk } from '../desk.js';
import { page } from '../files.js';
import type { Ending } from '../launch/ending.js';
import type { Order, Work } from '../launch/records.js';
import { outputOf, toLaunch, whileRunning } from '../launch/start.js';
import { isGated, noSuchRole, RISKS, roleOf, type Risk } from '../settings.js';
import {
  BEING_WRITTEN,
  ended,
  needsPerson,
  skipped,
  standing,
  unreadable,
  type Position,
  type Standing,
} from '../standing.js';
import { LARGEST_ANSWER, type Message, type Step } from './council.js';

const statusOf = statusReader();

export const workOf = ({ id }: Step): Work => ({ kind: 'council', unit: id });

export const keyOf = ({ council }: Desk, { file }: Message, key: string): string | undefined =>
  textOf(valueAt(council.read(file).fields, key));

/** A failure or a rejection is filed as the reply, so that a step's state is in one place. */
export const outcomeOf = (desk: Desk, reply: Message): 'failure' | 'withdrawn' | 'answered' => {
  const status = statusOf(keyOf(desk, reply, 'status') ?? '');
  return status === 'failure' || status === 'withdrawn' ? status : 'answered';
};

export function riskOf({ council }: Desk, { request }: Step): Risk | undefined {
  // Front matter that cannot be read may hold a risk, so it is not taken for text.
  const parsed = splitFrontMatter(council.read(request.file).text);
  if (!parsed.ok) throw new Refusal(`It cannot be read: ${parsed.cause}.`);
  const written = valueAt(parsed.fields, 'risk') ?? undefined;
  const checked = oneOf(RISKS).optional().safeParse(written);
  if (!checked.success) throw new Refusal(`Its risk is none of ${RISKS.join(', ')}.`);
  return checked.data;
}

export const isAtGate = (desk: Desk, step: Step): boolean =>
  !step.reply && !step.isApproved && isGated(desk.settings, riskOf(desk, step));

function positionOf(desk: Desk, step: Step): Position {
  const { council, launches, settings } = desk;
  const { request, reply, replyType } = step;
  const launch = launches.on(workOf(step));
  if (launch) return whileRunning(desk, launch);
  if (reply) {
    const outcome = outcomeOf(desk, reply);
    const reason = truncate(keyOf(desk, reply, 'reason') ?? 'No reason is given.', 600);
    if (outcome === 'failure') return needsPerson(`${reason} \`again\` runs it once more; \`reject\` drops it.`);
    return ended(outcome === 'withdrawn' ? `It was rejected: ${reason}` : `The ${replyType} is ${reply.file.path}.`);
  }
  if (!council.shelf.isSettled(request.file.path)) return BEING_WRITTEN;
  const role = roleOf(settings, request.to);
  if (!role) return skipped(noSuchRole(settings, request.to));
  const { body } = council.read(request.file);
  if (body.trim() === '') return skipped('It is empty.');
  if (isAtGate(desk, step))
    return needsPerson(`Its risk is ${riskOf(desk, step) ?? 'low'}, so it waits for \`approve\` or \`reject\`.`);
  if (!role.command) return needsPerson(`It is for a person: read ${request.file.path}, then use \`answer\`.`);
  const retry = launches.retryOf(workOf(step));
  return toLaunch(desk, {
    ...{ ...workOf(step), role, body, brief: request.file.path },
    retry: retry?.brief === request.file.path ? retry : undefined,
    prompt: () => `You are ${role.name}. What you print is filed as your ${replyType}.\n\n${body.trim()}\n`,
  });
}

export function councilStandings(desk: Desk): Standing[] {
  const standings = desk.council.steps.map((step) =>
    standing(step.id, step.request.to, step.request.file.path, () => positionOf(desk, step)),
  );
  return [...standings, ...desk.council.problems.map(unreadable)];
}

/** What the agent printed, taken out of the envelope if its CLI was asked for JSON. */
function printedBy(desk: Desk, order: Order): string | undefined {
  const file = desk.launches.path(order, 'stdout');
  if (fs.statSync(file).size > LARGEST_ANSWER) return undefined;
  const text = fs.readFileSync(file, 'utf8').replaceAll('\0', '\ufffd');
  const { type, result, stats, response } = parseFields(text) ?? {};
  return textOf(type === 'result' ? result : stats === undefined ? undefined : response) ?? text;
}

/** Deals with the end of a launch on a step, and returns the files that it gave. Repeating it files nothing more. */
export function settleStep(desk: Desk, order: Order, ending: Ending): string[] {
  const { council, launches, say } = desk;
  const step = council.steps.find(({ id }) => id === order.unit);
  const isWanted = step?.request.file.path === order.brief && !step.reply;
  launches.setRetry(order, isWanted && ending.kind === 'retry' ? ending.retry : undefined);
  if (!isWanted) return [];
  if (ending.kind === 'retry') {
    say.info(`${step.id} will be launched again: ${ending.retry.why}.`);
    return [];
  }
  const text = ending.kind === 'clean' ? printedBy(desk, order) : '';
  if (text?.trim()) {
    const path = council.respond(step, step.replyType, `${text.trimEnd()}\n`);
    say.info(`Filed ${order.role}'s ${step.replyType}: ${path}`);
    return [path];
  }
  const cause =
    ending.kind === 'fault' ? ending.cause : `${order.role} printed ${text === undefined ? 'over 16 MiB' : 'nothing'}.`;
  const reason = `${cause} See ${outputOf(desk, order)}.`;
  council.respond(step, step.replyType, page({ status: 'failed', reason }, `Failed: there is no ${step.replyType}.`));
  return [];
}
