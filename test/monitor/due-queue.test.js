import { expect, test } from 'vitest';
import { DueQueue } from '../../src/monitor/due-queue.js';

/** A queue whose waits pass at once. */
function instantQueue() {
  let now = 0;
  const queue = new DueQueue({
    monotonic: () => now,
    setTimeout: (call, ms) => setTimeout(() => ((now += ms), call())),
  });
  return { queue, wait: (atMost) => queue.wait(atMost).then(() => now), work: (ms) => (now += ms) };
}

test('each due time ends one wait, earliest first, and then only the limit does', async () => {
  const { queue, wait } = instantQueue();
  const [late, early] = [queue.dueAfter(300), queue.dueAfter(100)];
  expect([await wait(1000), queue.isDue(early), queue.isDue(late)]).toEqual([101, true, false]);
  expect([await wait(1000), queue.isDue(late)]).toEqual([301, true]);
  expect(await wait(1000)).toBe(1302);
});

test('a time that becomes due during a cycle ends the next wait at once', async () => {
  const { queue, wait, work } = instantQueue();
  await wait(0);
  queue.dueAfter(100);
  work(500);
  expect(await wait(1000)).toBe(502);
});

test('a time that is cleared or can wait ends no wait, and still becomes due', async () => {
  const { queue, wait } = instantQueue();
  const at = queue.dueAfter(100);
  queue.clear();
  const relaxed = queue.dueAfter(200, { canWait: true });
  expect([await wait(1000), queue.isDue(at), queue.isDue(relaxed)]).toEqual([1001, true, true]);
});

test.each(['before', 'during'])('a wake %s a wait ends it', async (when) => {
  const queue = new DueQueue();
  if (when === 'before') queue.wake();
  else setTimeout(queue.wake);
  await expect(queue.wait(3_600_000)).resolves.toBeUndefined();
});
