import { posix } from 'node:path';
import { Refusal } from '../../util/errors.js';
import { groupBy } from '../../util/collections.js';
import { SECOND } from '../../util/time.js';
import type { Unreadable } from '../../model/unit.js';
import { compare, fold } from '../../util/words.js';
import type { FileEntry } from '../../workspace/disk.js';
import { MIB } from '../../util/file-contents.js';
import { splitFrontMatter } from '../../text/front-matter.js';
import type { Fields } from '../../text/fields.js';
import { parseTime } from '../../text/time.js';
import { compactTime } from '../files.js';
import type { MarkdownFolder } from '../markdown-folder.js';

export const LARGEST_ANSWER = 16 * MIB;

/** The type of reply to each type of request. */
const REPLIES = { briefing: 'answer', task: 'answer', 'review-request': 'review' } as const;
type RequestType = keyof typeof REPLIES;

const ROUTED = /^(.+?)__(.+?)__(.+?)__(briefing|task|review-request|answer|review|approval)__(.+)\.md$/i;

interface MessageRoute {
  repo: string;
  to: string;
  type: string;
  task: string;
}

export interface CouncilMessage extends MessageRoute {
  at: number;
  file: FileEntry;
}

/** The latest request under one task name, and its reply. */
export interface CouncilStep {
  /** `<repo>/<task>`, which is the auditor's id for it. */
  id: string;
  request: CouncilMessage;
  replyType: 'answer' | 'review';
  reply?: CouncilMessage;
  /** The latest reply, even to an earlier request. */
  lastReply?: CouncilMessage;
  isApproved: boolean;
  /** The time in the name of its latest file. */
  lastAt: number;
}

const isRequest = (type: string): type is RequestType => type in REPLIES;

function stepOf(messages: CouncilMessage[]): CouncilStep[] {
  const request = messages.findLast(({ type }) => isRequest(type));
  if (!request || !isRequest(request.type)) return [];
  const replyType = REPLIES[request.type];
  const since = (type: string): CouncilMessage | undefined =>
    messages.findLast((one) => one.type === type && one.at >= request.at && one.file.size > 0);
  const [id, lastAt] = [`${request.repo}/${request.task}`, messages.at(-1)?.at ?? request.at];
  const lastReply = messages.findLast(({ type }) => type === replyType);
  return [
    { id, request, replyType, lastReply, reply: since(replyType), isApproved: since('approval') !== undefined, lastAt },
  ];
}

/** The routed messages under `agent-council/`, as of the last refresh. Files are only ever added. */
export class Council {
  steps: CouncilStep[] = [];
  problems: Unreadable[] = [];

  constructor(readonly folder: MarkdownFolder) {}

  refresh(): void {
    if (!this.folder.refresh()) return;
    this.problems = [...this.folder.problems];
    const messages = this.folder.files.flatMap((file): CouncilMessage[] => {
      const [, written, repo = '', to = '', type = '', task = ''] = ROUTED.exec(posix.basename(file.path)) ?? [];
      const time = written === undefined ? undefined : parseTime(written, 'local');
      if (time && !time.ok) this.problems.push({ path: file.path, cause: `in its name, ${time.cause}` });
      return time?.ok ? [{ at: time.at, repo, to, type: fold(type), task, file }] : [];
    });
    messages.sort((a, b) => a.at - b.at || compare(a.file.path, b.file.path));
    this.steps = [...groupBy(messages, ({ repo, task }) => fold(`${repo}/${task}`)).values()].flatMap(stepOf);
  }

  /** Finds a step by id, or by task name if only one repo has it. */
  get(name: string): CouncilStep | undefined {
    const [step, other] = this.steps.filter(({ id, request }) => [id, request.task].map(fold).includes(fold(name)));
    if (step && other) throw new Refusal(`${name} could be ${step.id} or ${other.id}. Give the whole name.`);
    return step;
  }

  read(file: FileEntry): { text: string; body: string; fields: Fields } {
    const doc = this.folder.read(file, LARGEST_ANSWER);
    if ('cause' in doc) throw new Refusal(`${file.path} cannot be read: ${doc.cause}.`);
    const parsed = splitFrontMatter(doc.text);
    return { fields: {}, body: doc.text, ...(parsed.ok && parsed), text: doc.text };
  }

  /** Files a request, dated after the step's other files so that no earlier reply counts as its answer. */
  request(route: MessageRoute, content: string): string {
    const before = this.steps.find(({ id }) => fold(id) === fold(`${route.repo}/${route.task}`));
    const folder = before ? posix.dirname(before.request.file.path) : this.folder.path;
    return this.#file(folder, Math.max(Date.now(), (before?.lastAt ?? 0) + SECOND), route, content);
  }

  /** Files a reply or an approval beside the step's request. */
  respond({ request, lastReply }: CouncilStep, type: string, content: string): string {
    const at = Math.max(Date.now(), request.at, (lastReply?.at ?? 0) + SECOND);
    return this.#file(posix.dirname(request.file.path), at, { ...request, type }, content);
  }

  #file(folder: string, at: number, { repo, to, type, task }: MessageRoute, content: string): string {
    const path = posix.join(folder, `${[compactTime(at), repo, to, type, task].join('__')}.md`);
    this.folder.create(path, content);
    return path;
  }
}
