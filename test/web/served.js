import http from 'node:http';
import { expect, onTestFinished } from 'vitest';
import { DashboardSource } from '../../src/app/dashboard/source.js';
import { startDashboard } from '../../src/web/server.js';
import { eventually } from '../support/scratch.js';

/** A dashboard in this process, on a free port of loopback, for one test. */
export async function serve(team, access = {}) {
  const dashboard = await startDashboard(new DashboardSource(team.place), { host: '127.0.0.1', port: 0, ...access });
  let closed;
  const close = () => (closed ??= dashboard.close());
  onTestFinished(close);
  return { ...clientOf(dashboard.url), close };
}

export function clientOf(url) {
  const { hostname, port } = new URL(url);
  // Unlike fetch, this sends the path and the Host header as they are given.
  const get = (path, headers = {}, method = 'GET') =>
    new Promise((resolve, reject) => {
      const request = http.request({ hostname, port, path, headers, method, agent: false }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, headers: response.headers, text });
      });
      request.on('error', reject).end();
    });
  return { url, port: Number(port), get, ask: async (view) => JSON.parse((await get(`/api/${view}`)).text) };
}

/** The address that a started program prints. */
export const addressOf = (child) =>
  eventually(() => {
    const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(child.output.stdout) ?? [];
    expect(url, JSON.stringify(child.output)).toBeDefined();
    return url;
  });
