import { DashboardSource } from '../../app/dashboard/source.js';
import { accessOf } from '../../web/access.js';
import { startDashboard } from '../../web/server.js';
import type { ServeFlags } from '../../web/with-monitor.js';
import { placeFrom, type CommonOptions } from '../options.js';
import { print } from '../output.js';

export async function run(options: CommonOptions & ServeFlags, dir?: string): Promise<number> {
  const stopped = new Promise((resolve) => ['SIGINT', 'SIGTERM'].map((signal) => process.once(signal, resolve)));
  const access = accessOf(options, process.env.A7_TOKEN);
  const dashboard = await startDashboard(new DashboardSource(placeFrom(options, dir)), access);
  print([
    { paragraph: `The dashboard is at ${dashboard.url}` },
    ...(access.token === undefined
      ? []
      : [{ paragraph: 'Sign in with any user name, and the token as the password.' }]),
  ]);
  await stopped;
  await dashboard.close();
  return 0;
}
