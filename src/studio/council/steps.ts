import fs from 'node:fs';
import { valueAt } from '../../layouts/content.js';
import { parseFields, textOf } from '../../evidence/transcripts/json-values.js';
import { Refusal } from '../../util/errors.js';
import { oneOf } from '../../util/schema.js';
import { statusReader } from '../../model/status.js';
import { truncate } from '../../util/words.js';
import { splitFrontMatter } from '../../text/front-matter.js';
import type { Studio } from '../studio.js';
import { page } from '../files.js';
import type { LaunchEnd } from '../launch/ending.js';
import type { Order, WorkRef } from '../launch/records.js';
import { outputOf, toLaunch, whileRunning } from '../launch/start.js';
import { isGated, noSuchRole, RISKS, roleOf, type Risk } from '../settings.js';
import {
  BEING_WRITTEN,
  ended,
  needsPerson,
  ready,
  skipped,
  workStatus,
  unreadable,
  type WorkStage,
  type WorkStatus,
} from '../work-status.js';
import { LARGEST_ANSWER, type CouncilMessage, type CouncilStep } from './council.js';

const statusOf = statusReader();

export const endedUnits = ({ id }: CouncilStep): WorkRef => ({ kind: 'council', unit: id });

export const keyOf = ({ council }: Studio, { file }: CouncilMessage, key: string): string | undefined =>
  textOf(valueAt(council.read(file).fields, key));

/** A failure or a rejection is filed as the reply, so that a step's state is in one place. */
export const outcomeOf = (studio: Studio, reply: CouncilMessage): 'failure' | 'withdrawn' | 'answered' => {
  const status = statusOf(keyOf(studio, reply, 'status') ?? '');
  return status === 'failure' || status === 'withdrawn' ? status : 'answered';
};

function riskOf({ council }: Studio, { request }: CouncilStep): Risk | undefined {
  // Unreadable front matter may state a risk, so it is an error and not plain text.
  const parsed = splitFrontMatter(council.read(request.file).text);
  if (!parsed.ok) throw new Refusal(`It cannot be read: ${parsed.cause}.`);
  const written = valueAt(parsed.fields, 'risk') ?? undefined;
  const checked = oneOf(RISKS).optional().safeParse(written);
  if (!checked.success) throw new Refusal(`Its risk is not one of ${RISKS.join(', ')}.`);
  return checked.data;
}

export const isAtGate = (studio: Studio, step: CouncilStep): boolean =>
  !step.reply && !step.isApproved && isGated(studio.settings, riskOf(studio, step));

function fileFailure({ council }: Studio, step: CouncilStep, reason: string): void {
  council.respond(step, step.replyType, page({ status: 'failed', reason }, `Failed: there is no ${step.replyType}.`));
}

function stateOf(studio: Studio, step: CouncilStep): WorkStage {
  const { council, launches, settings } = studio;
  const { request, reply, replyType } = step;
  const launch = launches.activeFor(endedUnits(step));
  if (launch) return whileRunning(studio, launch);
  if (reply) {
    const outcome = outcomeOf(studio, reply);
    const reason = truncate(keyOf(studio, reply, 'reason') ?? 'No reason is given.', 1000);
    if (outcome === 'failure') return needsPerson(`${reason} \`again\` runs it once more; \`reject\` drops it.`);
    return ended(outcome === 'withdrawn' ? `It was rejected: ${reason}` : `The ${replyType} is ${reply.file.path}.`);
  }
  if (!council.folder.isSettled(request.file.path)) return BEING_WRITTEN;
  const role = roleOf(settings, request.to);
  if (!role) return skipped(noSuchRole(settings, request.to));
  const { body } = council.read(request.file);
  if (body.trim() === '') return skipped('It is empty.');
  if (isAtGate(studio, step))
    return needsPerson(`Its risk is ${riskOf(studio, step) ?? 'low'}, so it waits for \`approve\` or \`reject\`.`);
  if (!role.command) return needsPerson(`It is for a person: read ${request.file.path}, then use \`answer\`.`);
  const retry = launches.retryOf(endedUnits(step));
  return toLaunch(studio, {
    ...{ ...endedUnits(step), role, body, brief: request.file.path },
    retry: retry?.brief === request.file.path ? retry : undefined,
    atLimit: (why) =>
      ready('It is to be held for a person.', () =>
        fileFailure(studio, step, `${why} Something may be removing its ${replyType}.`),
      ),
    prompt: () => `You are ${role.name}. What you print is filed as your ${replyType}.\n\n${body.trim()}\n`,
  });
}

export function councilStatuses(studio: Studio): WorkStatus[] {
  const statuses = studio.council.steps.map((step) =>
    workStatus(step.id, step.request.to, step.request.file.path, () => stateOf(studio, step)),
  );
  return [...statuses, ...studio.council.problems.map(unreadable)];
}

/** What the agent printed, unwrapped if its CLI printed a JSON result. Undefined if it is too large. */
function printedBy(studio: Studio, order: Order): string | undefined {
  const file = studio.launches.path(order, 'stdout');
  if (fs.statSync(file).size > LARGEST_ANSWER) return undefined;
  const text = fs.readFileSync(file, 'utf8').replaceAll('\0', '\ufffd');
  const { type, result, stats, response } = parseFields(text) ?? {};
  return textOf(type === 'result' ? result : stats === undefined ? undefined : response) ?? text;
}

/** Handles the end of a launch on a council step, and returns the files written. Safe to repeat. */
export function finishStepLaunch(studio: Studio, order: Order, ending: LaunchEnd): string[] {
  const { council, launches, log } = studio;
  const step = council.steps.find(({ id }) => id === order.unit);
  const isWanted = step?.request.file.path === order.brief && !step.reply;
  launches.setRetry(order, isWanted && ending.kind === 'retry' ? ending.retry : undefined);
  if (!isWanted) return [];
  if (ending.kind === 'retry') {
    log.info(`${step.id} will be launched again: ${ending.retry.why}.`);
    return [];
  }
  const text = ending.kind === 'clean' ? printedBy(studio, order) : '';
  if (text?.trim()) {
    const path = council.respond(step, step.replyType, `${text.trimEnd()}\n`);
    log.info(`Filed ${order.role}'s ${step.replyType}: ${path}`);
    return [path];
  }
  const cause =
    ending.kind === 'fault' ? ending.cause : `${order.role} printed ${text === undefined ? 'over 16 MiB' : 'nothing'}.`;
  fileFailure(studio, step, `${cause} See ${outputOf(studio, order)}.`);
  return [];
}
