import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { print, printJson } from '../../cli/output.js';
import { Refusal } from '../../util/errors.js';
import { SECOND } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { sanitize } from '../../report/blocks.js';
import type { CouncilStep } from '../council/council.js';
import { isAtGate, keyOf, outcomeOf, endedUnits } from '../council/steps.js';
import { Studio } from '../studio.js';
import { page } from '../files.js';
import { runLoop } from '../loop.js';
import { NAME, NAME_RULE, noSuchRole, repoOf, roleOf, type Risk } from '../settings.js';
import { needsAttention } from '../work-status.js';
import { allStatuses } from '../tick.js';
import { rootOf, stopSignal, textFrom, type StudioOptions } from './common.js';
import { statusBlocks, statusJson } from './status.js';

export interface StepOptions extends StudioOptions {
  wait: boolean;
}

interface AskOptions extends StepOptions {
  to: string[];
  id?: string;
  risk?: Risk;
}

const printError = (message: string): void => void process.stderr.write(`${sanitize(message)}\n`);

export const openStudio = (options: StudioOptions): Studio =>
  new Studio(rootOf(options), { info: printError, warn: printError });

function stepNamed({ council }: Studio, name: string): CouncilStep {
  const step = council.get(name);
  if (step) return step;
  throw new Refusal(`There is no step ${name}. \`a7sus4-studio status --all\` lists them.`);
}

/** Runs the steps, with or without a resident studio, and reports how each has ended. */
export async function runAndReport(studio: Studio, options: StepOptions, only: string[]): Promise<number> {
  const signal = stopSignal();
  if (options.wait) await runLoop(studio, { signal, only, untilIdle: true });
  studio.refresh();
  const statuses = allStatuses(studio).filter(({ id }) => only.includes(id));
  const replyOf = (id: string): string | null => studio.council.get(id)?.reply?.file.path ?? null;
  if (options.json)
    printJson({ schemaVersion: 1, work: statuses.map((one) => ({ ...statusJson(one), reply: replyOf(one.id) })) });
  else print(statusBlocks(statuses));
  return Number(signal.aborted || statuses.some(needsAttention));
}

function rolesIn({ settings }: Studio, lists: string[]): string[] {
  const names = lists.flatMap((list) => list.split(',')).map((name) => name.trim());
  const roles = names.filter(Boolean).map((name) => {
    const role = roleOf(settings, name);
    if (!role) throw new Refusal(`--to: ${noSuchRole(settings, name)}`);
    return role.name;
  });
  if (roles.length === 0) throw new Refusal('--to names nobody. Give one or more roles.');
  return [...new Set(roles)];
}

/** Files one step for each role, so that each can fail, be rerun and be audited separately. */
function fileSteps(studio: Studio, roles: string[], type: string, stem: string, content: string): string[] {
  const repo = repoOf(studio.settings, studio.root);
  const ids = roles.map((to) => `${repo}/${stem}-${to}`);
  for (const step of ids.flatMap((id) => studio.council.get(id) ?? [])) {
    if (type === 'briefing')
      throw new Refusal(`${step.id} has been asked already. Give another --id, or use \`again\`.`);
    refuseIfRunning(studio, step);
  }
  for (const to of roles) studio.council.request({ repo, to, type, task: `${stem}-${to}` }, content);
  return ids;
}

export async function ask(options: AskOptions, question?: string): Promise<number> {
  const studio = openStudio(options);
  const { id = `q${randomBytes(3).toString('hex')}`, risk } = options;
  if (!NAME.test(id)) throw new Refusal(`--id: ${NAME_RULE}.`);
  const roles = rolesIn(studio, options.to);
  const content = page({ question: id, risk }, await textFrom(question, 'question'));
  return runAndReport(
    studio,
    options,
    studio.locked(() => fileSteps(studio, roles, 'briefing', id, content)),
  );
}

/** Fences the text with more backticks than any run in it. */
function quoted(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return `${fence}\n${text.trim()}\n${fence}`;
}

export function review(
  options: AskOptions,
  name: string,
  focus = 'Say what is wrong, missing or unsupported.',
): Promise<number> {
  const studio = openStudio(options);
  const { council } = studio;
  const roles = rolesIn(studio, options.to);
  const ids = studio.locked(() => {
    const isOfQuestion = ({ request, replyType }: CouncilStep): boolean =>
      replyType === 'answer' && fold(request.task) === fold(`${name}-${request.to}`);
    const alone = council.get(name);
    const steps = alone ? [alone] : council.steps.filter(isOfQuestion);
    const answers = steps.flatMap(({ reply }) => (reply && outcomeOf(studio, reply) === 'answered' ? [reply] : []));
    const [first] = steps;
    if (!first) throw new Refusal(`There is no question or step ${name}. \`a7sus4-studio status --all\` lists them.`);
    if (answers.length === 0) throw new Refusal(`${name} has no answer to review yet.`);
    const body = [
      `Review the answers below; do not answer the question yourself. ${focus}`,
      `## The question\n\n${quoted(council.read(first.request.file).body)}`,
      ...answers.map(({ to, file }) => `## ${to} answered\n\n${quoted(council.read(file).text)}`),
    ];
    const keys = {
      answers: answers.map(({ file }) => file.path),
      risk: options.risk ?? keyOf(studio, first.request, 'risk'),
    };
    return fileSteps(
      studio,
      roles,
      'review-request',
      `${alone?.request.task ?? name}-review`,
      page(keys, body.join('\n\n')),
    );
  });
  return runAndReport(studio, options, ids);
}

function refuseIfRunning({ launches }: Studio, step: CouncilStep): void {
  if (launches.activeFor(endedUnits(step))) throw new Refusal(`${step.id} is running. Wait for it, or \`reject\` it.`);
}

export async function again(options: StepOptions, name: string): Promise<number> {
  const studio = openStudio(options);
  const { council } = studio;
  studio.refresh();
  // File names hold whole seconds, and the auditor distrusts a name dated after the file's mtime.
  await sleep(Math.max(Math.min(stepNamed(studio, name).lastAt + SECOND - Date.now(), SECOND), 0));
  const id = studio.locked(() => {
    const step = stepNamed(studio, name);
    // A step with no reply is still open, so it needs no new request.
    if (step.reply) {
      refuseIfRunning(studio, step);
      council.request(step.request, council.read(step.request.file).text);
    }
    return step.id;
  });
  return runAndReport(studio, options, [id]);
}

export async function answer(options: StudioOptions, name: string, given?: string): Promise<number> {
  const studio = openStudio(options);
  const openStep = (): CouncilStep => {
    const step = stepNamed(studio, name);
    refuseIfRunning(studio, step);
    if (step.reply && outcomeOf(studio, step.reply) !== 'failure')
      throw new Refusal(`${step.id} has its ${step.replyType}, which is never overwritten. Use \`again\` first.`);
    if (isAtGate(studio, step)) throw new Refusal(`${step.id} waits at its gate. Use \`approve\` first.`);
    return step;
  };
  // Check the step first, so that nobody pastes an answer only to have it refused.
  studio.refresh();
  const text = await textFrom(given, openStep().replyType);
  const id = studio.locked(() => {
    const step = openStep();
    studio.council.respond(step, step.replyType, `${text.trimEnd()}\n`);
    return step.id;
  });
  return runAndReport(studio, { ...options, wait: false }, [id]);
}
