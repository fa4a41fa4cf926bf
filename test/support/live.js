import { once } from 'node:events';
import http from 'node:http';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { history } from '../../src/engine/audit.js';
import { Monitor } from '../../src/monitor/monitor.js';
import { Store } from '../../src/store/store.js';
import { parseDuration } from '../../src/text/time.js';
import { gists } from './files.js';
import { eventually, Scratch } from './scratch.js';

export const FAILED = 'FAIL-silent-completion artifact-missing';
export const STATUS = 'team-status/A7sus4.md';
export const STORE = 'agent-A7sus4/state/a7sus4.db';

/** A configuration of the native layout with a short grace. */
export const settings = (more = {}) => ({ 'a7sus4.yaml': { layouts: ['dispatch'], grace: '300ms', ...more } });

/** A logger whose `lines` fill as it is used. */
export function memoryLog() {
  const lines = [];
  return Object.assign(pino({}, { write: (line) => lines.push(line) }), { lines });
}

/** A server on the loopback that keeps what is posted to it. `answer` can be replaced at any time. */
export async function receiver(answer = (response) => response.end()) {
  const it = {
    answer,
    requests: [],
    told: () => it.requests.map(({ json }) => `${json.event} ${json.subject ?? ''}`.trim()),
  };
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray().catch(() => [])).toString();
    it.requests.push({ url: request.url, headers: request.headers, body, json: body[0] === '{' && JSON.parse(body) });
    it.answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(it, { url: `http://127.0.0.1:${server.address().port}/s3cret` });
}

/** The real time, plus whatever has been skipped. Time is skipped only while the monitor waits, never while it works. */
class MovableClock {
  toSkip = 0;
  /** How far the wall clock alone has been set forward. */
  jump = 0;
  #skipped = 0;

  wall = () => Date.now() + this.#skipped + this.jump;
  monotonic = () => performance.now() + this.#skipped;

  setTimeout(call, ms) {
    if (this.toSkip === 0) return setTimeout(call, ms);
    // A longer step would be taken for a frozen process. The real pause lets file events and answers come in.
    const step = Math.min(ms, this.toSkip, 1000);
    return setTimeout(() => {
      this.toSkip -= step;
      this.#skipped += step;
      call();
    }, 10);
  }
}

/** A team with the whole monitor running in this process. */
export class Live extends Scratch {
  log = memoryLog();
  clock = new MovableClock();
  #stop;

  constructor(files = {}, age = undefined) {
    super();
    onTestFinished(() => this.down());
    this.write(files, age);
  }

  now() {
    return this.clock.wall();
  }

  write(files, age = '0s') {
    return super.write(files, age);
  }

  /** The monitor gets through this much of its next waits at once. */
  skip(duration) {
    this.clock.toSkip += parseDuration(duration);
    return this;
  }

  async up() {
    const stopping = new AbortController();
    const running = new Monitor(this.place, this.log, stopping.signal, undefined, this.clock).run();
    this.#stop = () => (stopping.abort(), running.catch(() => {}));
    await Promise.race([running, eventually(() => stopping.signal.aborted || expect(this.status().alive).toBe(true))]);
    return this;
  }

  async down() {
    await this.#stop?.();
    return this;
  }

  fromStore(read) {
    const store = Store.read(this.place);
    try {
      return read(store);
    } finally {
      store.close();
    }
  }

  /** Waits until the record shows these gists. */
  shows(expected) {
    return eventually(() => expect(gists(this.fromStore(history))).toMatchObject(expected));
  }

  /** Waits until team-status matches. */
  says(pattern) {
    return eventually(() => expect(this.read(STATUS)).toMatch(pattern));
  }
}
