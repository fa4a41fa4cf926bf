import { DashboardSource } from '../app/dashboard/source.js';
import type { Place } from '../config/places.js';
import { accessOf } from '../web/access.js';
import { startDashboard } from '../web/server.js';

/** Serves the sample team's dashboard on the usual port, or on any free one if that is taken. Returns its address. */
export async function serveSample(place: Place): Promise<string> {
  const source = new DashboardSource(place);
  const access = accessOf({}, process.env.A7_TOKEN);
  const { url } = await startDashboard(source, access).catch(() => startDashboard(source, { ...access, port: 0 }));
  return url;
}
