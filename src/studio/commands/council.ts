import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { print, printJson } from '../../cli/output.js';
import { Refusal } from '../../util/errors.js';
import { SECOND } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { sanitize } from '../../report/blocks.js';
import type { Step } from '../council/council.js';
import { isAtGate, keyOf, outcomeOf, workOf } from '../council/steps.js';
import { Desk } from '../desk.js';
import { page } from '../files.js';
import { work } from '../loop.js';
import { NAME, NAME_RULE, noSuchRole, repoOf, roleOf, type Risk } from '../settings.js';
import { wantsAttention } from '../standing.js';
import { standingsOf } from '../turn.js';
import { rootOf, stopSignal, textFrom, type Options } from './common.js';
import { standingBlocks, standingJson } from './status.js';

export interface StepOptions extends Options {
  wait: boolean;
}

interface AskOptions extends StepOptions {
  to: string[];
  id?: string;
  risk?: Risk;
}

const tell = (message: string): void => void process.stderr.write(`${sanitize(message)}\n`);

export const deskOf = (options: Options): Desk => new Desk(rootOf(options), { info: tell, warn: tell });

export function stepNamed({ council }: Desk, name: string): Step {
  const step = council.get(name);
  if (step) return step;
  throw new Refusal(`There is no step ${name}. \`a7sus4-studio status --all\` lists them.`);
}

/** Runs the steps, with or without a resident studio, and reports how each has ended. */
export async function seeThrough(desk: Desk, options: StepOptions, only: string[]): Promise<number> {
  const signal = stopSignal();
  if (options.wait) await work(desk, { signal, only, untilIdle: true });
  desk.look();
  const standings = standingsOf(desk).filter(({ id }) => only.includes(id));
  const replyOf = (id: string): string | null => desk.council.get(id)?.reply?.file.path ?? null;
  if (options.json)
    printJson({ schemaVersion: 1, work: standings.map((one) => ({ ...standingJson(one), reply: replyOf(one.id) })) });
  else print(standingBlocks(standings));
  return Number(signal.aborted || standings.some(wantsAttention));
}

function rolesIn({ settings }: Desk, lists: string[]): string[] {
  const names = lists.flatMap((list) => list.split(',')).map((name) => name.trim());
  const roles = names.filter(Boolean).map((name) => {
    const role = roleOf(settings, name);
    if (!role) throw new Refusal(`--to: ${noSuchRole(settings, name)}`);
    return role.name;
  });
  if (roles.length === 0) throw new Refusal('--to names nobody. Give one or more roles.');
  return [...new Set(roles)];
}

/** Each agent has a step of its own, so that each can fail, be run again and be audited alone. */
function fileSteps(desk: Desk, roles: string[], type: string, stem: string, content: string): string[] {
  const repo = repoOf(desk.settings, desk.root);
  const ids = roles.map((to) => `${repo}/${stem}-${to}`);
  for (const step of ids.flatMap((id) => desk.council.get(id) ?? [])) {
    if (type === 'briefing')
      throw new Refusal(`${step.id} has been asked already. Give another --id, or use \`again\`.`);
    refuseIfRunning(desk, step);
  }
  for (const to of roles) desk.council.request({ repo, to, type, task: `${stem}-${to}` }, content);
  return ids;
}

export async function ask(options: AskOptions, question?: string): Promise<number> {
  const desk = deskOf(options);
  const { id = `q${randomBytes(3).toString('hex')}`, risk } = options;
  if (!NAME.test(id)) throw new Refusal(`--id: ${NAME_RULE}.`);
  const roles = rolesIn(desk, options.to);
  const content = page({ question: id, risk }, await textFrom(question, 'question'));
  return seeThrough(
    desk,
    options,
    desk.locked(() => fileSteps(desk, roles, 'briefing', id, content)),
  );
}

/** A fence longer than any in the text, so that the text cannot end it. */
function quoted(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return `${fence}\n${text.trim()}\n${fence}`;
}

export function review(
  options: AskOptions,
  name: string,
  focus = 'Say what is wrong, missing or unsupported.',
): Promise<number> {
  const desk = deskOf(options);
  const { council } = desk;
  const roles = rolesIn(desk, options.to);
  const ids = desk.locked(() => {
    const isOfQuestion = ({ request, replyType }: Step): boolean =>
      replyType === 'answer' && fold(request.task) === fold(`${name}-${request.to}`);
    const alone = council.get(name);
    const steps = alone ? [alone] : council.steps.filter(isOfQuestion);
    const answers = steps.flatMap(({ reply }) => (reply && outcomeOf(desk, reply) === 'answered' ? [reply] : []));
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
      risk: options.risk ?? keyOf(desk, first.request, 'risk'),
    };
    return fileSteps(
      desk,
      roles,
      'review-request',
      `${alone?.request.task ?? name}-review`,
      page(keys, body.join('\n\n')),
    );
  });
  return seeThrough(desk, options, ids);
}

function refuseIfRunning({ launches }: Desk, step: Step): void {
  if (launches.on(workOf(step))) throw new Refusal(`${step.id} is running. Wait for it, or \`reject\` it.`);
}

export async function again(options: StepOptions, name: string): Promise<number> {
  const desk = deskOf(options);
  const { council } = desk;
  desk.look();
  // A name holds whole seconds, and the auditor distrusts one that is ahead of its file's time.
  await sleep(Math.max(Math.min(stepNamed(desk, name).lastAt + SECOND - Date.now(), SECOND), 0));
  const id = desk.locked(() => {
    const step = stepNamed(desk, name);
    // A step that has had no reply is still asked, so there is nothing to file.
    if (step.reply) {
      refuseIfRunning(desk, step);
      council.request(step.request, council.read(step.request.file).text);
    }
    return step.id;
  });
  return seeThrough(desk, options, [id]);
}

export async function answer(options: Options, name: string, given?: string): Promise<number> {
  const desk = deskOf(options);
  const openStep = (): Step => {
    const step = stepNamed(desk, name);
    refuseIfRunning(desk, step);
    if (step.reply && outcomeOf(desk, step.reply) !== 'failure')
      throw new Refusal(`${step.id} has its ${step.replyType}, which is never overwritten. Use \`again\` first.`);
    if (isAtGate(desk, step)) throw new Refusal(`${step.id} waits at its gate. Use \`approve\` first.`);
    return step;
  };
  // Before anyone has pasted anything.
  desk.look();
  const text = await textFrom(given, openStep().replyType);
  const id = desk.locked(() => {
    const step = openStep();
    desk.council.respond(step, step.replyType, `${text.trimEnd()}\n`);
    return step.id;
  });
  return seeThrough(desk, { ...options, wait: false }, [id]);
}
