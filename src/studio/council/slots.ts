import fs from 'node:fs';
import { join, posix } from 'node:path';
import { replaceFile } from '../../util/files.js';
import { fold } from '../../util/words.js';
import type { FileEntry } from '../../workspace/disk.js';
import { compactTime } from '../files.js';
import { noSuchRole, repoOf, roleOf } from '../settings.js';
import type { Studio } from '../studio.js';
import { ended, ready, skipped, workStatus, type WorkStage, type WorkStatus } from '../work-status.js';
import { endedUnits } from './steps.js';

// The `council` layout reuses one briefing file and one answer file for each agent: its "slots". The studio copies
// what is put in a slot to a routed file, so that the next question does not overwrite it.

const SLOT = /^[^/]+\/([^/]+)-briefing\.md$/i;

function stateOf(studio: Studio, briefing: FileEntry, agent: string): WorkStage | undefined {
  const { council, settings, root, log } = studio;
  const { folder } = council;
  const answerPath = posix.join(folder.path, `${agent}-answer.md`);
  const answer = folder.files.find(({ path }) => fold(path) === fold(answerPath));
  if (![briefing, answer].every((file) => !file || folder.isSettled(file.path))) return undefined;
  const { text } = council.read(briefing);
  const answered = answer && answer.mtime >= briefing.mtime && council.read(answer).text.trim() ? answer : undefined;
  const role = roleOf(settings, agent);
  if (text.trim() === '') return undefined;
  if (!role) return answered ? undefined : skipped(noSuchRole(settings, agent));

  const route = { repo: repoOf(settings, root), to: role.name, type: 'briefing', task: `slot-${role.name}` };
  const step = council.get(`${route.repo}/${route.task}`);
  if (!step || council.read(step.request.file).text !== text) {
    // A question that was asked and answered without the studio is not asked again.
    if ((answered && !step) || (step && studio.launches.activeFor(endedUnits(step)))) return undefined;
    return ready('It is to be filed.', () => log.info(`Filed ${briefing.path} as ${council.request(route, text)}`));
  }
  if (!step.reply) {
    if (!answered || role.command) return undefined;
    const pasted = council.read(answered).text;
    // After `again`, the slot still holds the answer that has been filed.
    const last = step.lastReply?.file;
    if (last && last.mtime >= briefing.mtime && council.read(last).text === pasted) return undefined;
    return ready('Its answer is to be filed.', () =>
      log.info(`Filed ${answered.path} as ${council.respond(step, 'answer', pasted)}`),
    );
  }
  const reply = council.read(step.reply.file).text;
  if (answer && (answer.mtime >= step.reply.file.mtime || council.read(answer).text === reply) && answered)
    return undefined;
  return ready('Its answer is to be put in the slot.', () => {
    const place = join(root, answer?.path ?? answerPath);
    if (answer)
      replaceFile(
        studio.statePath('replaced', `${compactTime(answer.mtime)}-${posix.basename(answer.path)}`),
        fs.readFileSync(place),
      );
    replaceFile(place, reply);
  });
}

/** Only slots that need an action or have a problem. The others show as the steps copied from them. */
export function slotStatuses(studio: Studio): WorkStatus[] {
  return studio.council.folder.files.flatMap((file): WorkStatus[] => {
    const agent = SLOT.exec(file.path)?.[1];
    if (agent === undefined || agent.includes('__')) return [];
    const one = workStatus(file.path, agent, file.path, () => stateOf(studio, file, agent) ?? ended(''));
    return one.state === 'ended' ? [] : [one];
  });
}
