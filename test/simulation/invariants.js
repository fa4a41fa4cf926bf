import assert from 'node:assert/strict';
import fs from 'node:fs';
import { auditOnce, history } from '../../dist/engine/audit.js';
import { Engine } from '../../dist/engine/engine.js';
import { Database } from '../../dist/store/database.js';
import { Store } from '../../dist/store/store.js';
import { gist, gists } from '../support/files.js';

const OWN = /^(agent-A7sus4|audit-history|team-status|wiki\/A7sus4)\//;
const ACCUSATIONS = /^(artifact-|stalled$|reported-failure$)/;
const STATUS = 'team-status/A7sus4.md';

const pagesOf = (world) =>
  ['audit-history', 'team-status', 'wiki']
    .flatMap((folder) => world.list(folder))
    .filter((name) => name.endsWith('.md'));

/** Called with each revision as it is recorded. */
export function noSoundUnitIsFailed(agent, unit) {
  assert.notEqual(unit.state, 'withdrawn', `no sound unit is failed: ${unit.id} was withdrawn`);
  for (const { code, action } of unit.findings) {
    if (action === 'fix-now' && !(agent.isOutOfOrder && ['stalled', 'hook-not-fired'].includes(code)))
      assert(agent.guilt.has(code), `no sound unit is failed: ${unit.id} got ${code}. ${unit.reason}`);
  }
}

export function faultIsReported(world, store, { id, expected, isOutOfOrder }) {
  if (isOutOfOrder) return;
  const unit = history(store).units.find((one) => one.id === id);
  assert.equal(
    unit && gist(unit),
    expected,
    `every fault is reported: ${id} is ${unit && gist(unit)}, not ${expected}`,
  );
  const code = expected.split(' ')[1] ?? '';
  const isListed = world.read(STATUS).includes(`[${id}]`);
  assert.equal(isListed, ACCUSATIONS.test(code), `every fault is reported, until it resolves: ${id} in team-status`);
}

export function pagesAreWhole(world) {
  for (const page of pagesOf(world)) assert.match(world.read(page), /-->\n$/, `each page is whole: ${page}`);
}

/** Writing every page again from the store must change none. */
export async function pagesAreCurrent(world, auditor) {
  const read = () => pagesOf(world).map((page) => [page, world.read(page).replace(/^Last check.*/m, '')]);
  const before = read();
  auditor.store.pending.addEveryPage();
  await auditor.publisher.publish(world.now());
  assert.deepEqual(before, read(), 'every fault is reported: a page is behind the record');
}

export async function liveEqualsOneShot(world, config, store, agents) {
  const live = gists(history(store));
  const once = async (record) => gists(await auditOnce(new Engine(world.place, config), record, world.now()));
  const informed = await once(store);
  const blank = new Store(Database.read(world.path('no-store')));
  const fresh = await once(blank).finally(() => blank.close());
  for (const { id, needsHistory } of agents.filter(({ isOutOfOrder }) => !isOutOfOrder)) {
    for (const shot of needsHistory ? [informed] : [informed, fresh])
      assert.equal(shot[id], live[id], `live equals one-shot: ${id} is ${live[id]} live, and ${shot[id]} at one shot`);
  }
}

export function nothingIsRecordedTwice(world, store) {
  const lines = world.list('agent-A7sus4/work-log').flatMap((name) => world.read(name).split('\n'));
  for (const line of lines)
    assert.match(line, /^(|# Work-log, [\d-]+|- \d\d:\d\d:\d\d UTC (?!.* UTC `).*)$/, 'each work-log line is whole');
  for (const { id, revisions } of history(store).units) {
    const told = revisions.map((one) => `${one.attempt} ${gist(one)} ${one.findings.length}`);
    assert(
      told.every((one, index) => one !== told[index - 1]),
      `nothing is recorded twice: ${id} has ${told.join(', ')}`,
    );
    const outcomes = revisions.map(({ attempt, state, verdict }) => `${attempt} ${verdict ?? state}`);
    const due = outcomes.filter((one, index) => one !== outcomes[index - 1] && !one.endsWith(' open'));
    const logged = lines
      .filter((line) => line.includes(`\`${id}\` (`))
      .map((line) =>
        line
          .match(/attempt (\d+)\) \W*([\w-]+)/)
          .slice(1)
          .join(' '),
      );
    assert.deepEqual(logged.sort(), due.sort(), `nothing is routed twice, or not at all: ${id} in the work-log`);
  }
}

/** `received` holds each message that was accepted. One may come again, with its key, only if a crash hid the answer. */
export function nothingIsNotifiedTwice(received, agents) {
  const firsts = new Map();
  for (const { message, life } of received) {
    const first = firsts.get(message.key);
    assert(first?.life !== life, `nothing is routed twice: ${message.text}`);
    if (first) assert.deepEqual(message, first.message, 'a message that is sent again is the same');
    firsts.set(message.key, { message, life });
  }
  const told = [...firsts.values()].flatMap(({ message }) => message.alerts ?? [message]);
  assert.equal(new Set(told.map(({ key }) => key)).size, told.length, 'nothing is routed twice: alone and in a digest');
  for (const { id, faults, expected } of agents.filter(({ isOutOfOrder }) => !isOutOfOrder)) {
    const own = told.filter(({ subject, code }) => subject === id && code !== 'team-idle');
    const opened = own.filter(({ event }) => event === 'opened');
    for (const { code } of opened) {
      const [times, most] = [opened.filter((one) => one.code === code), faults.filter((one) => one === code)];
      assert(times.length <= most.length, `nothing is routed twice: ${id} was paged ${times.length} times for ${code}`);
    }
    const code = expected.split(' ')[1] ?? '';
    const isOpen = ({ key }) => !own.some(({ event, alert }) => event === 'resolved' && alert === key);
    if (ACCUSATIONS.test(code))
      assert(
        opened.some((one) => one.code === code && isOpen(one)),
        `every fault is reported: no page for ${id}`,
      );
  }
}

export function writeIsOwn(world, file) {
  assert.match(file.slice(world.root.length + 1), OWN, `no file of the team's changes: ${file} was written`);
}

export function teamFilesAreUntouched(world) {
  const found = world
    .list()
    .filter((name) => !OWN.test(name))
    .map((name) => [name, { text: world.read(name), mtime: Math.round(fs.statSync(world.path(name)).mtimeMs) }]);
  assert.deepEqual(new Map(found), world.files, "no file of the team's changes");
}
