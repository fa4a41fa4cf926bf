import { once } from 'node:events';
import http from 'node:http';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { history } from '../../src/engine/audit.js';
import { liveness } from '../../src/store/heartbeat.js';
import { Monitor } from '../../src/monitor/monitor.js';
import { Store } from '../../src/store/store.js';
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

/** A team with the whole monitor running in this process, on the real clock. */
export class Live extends Scratch {
  log = memoryLog();
  #stop;

  constructor(files = {}, age = undefined) {
    super(files, age);
    onTestFinished(() => this.down());
  }

  async up() {
    const stopping = new AbortController();
    const running = new Monitor(this.place, this.log, stopping.signal).run();
    this.#stop = () => (stopping.abort(), running.catch(() => {}));
    await Promise.race([running, eventually(() => stopping.signal.aborted || expect(this.status().alive).toBe(true))]);
    return this;
  }

  async down() {
    await this.#stop?.();
    return this;
  }

  status() {
    return liveness(this.place, Date.now());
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
