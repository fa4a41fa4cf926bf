// The one interface to the product. The commands, the dashboard and the library are built on it.
import type { Place } from '../config/places.js';
import { placeOf, type AppContext, type OpenOptions } from './context.js';

/** Each operation's code is loaded when it is first called, which keeps a command's start short. */
const OPERATIONS = {
  audit: async () => (await import('./audit.js')).audit,
  auditToShare: async () => (await import('./audit.js')).auditToShare,
  units: async () => (await import('./audit.js')).units,
  problems: async () => (await import('./audit.js')).problems,
  history: async () => (await import('./audit.js')).recorded,
  unit: async () => (await import('./unit.js')).unit,
  preflight: async () => (await import('./preflight.js')).preflight,
  gate: async () => (await import('./gate.js')).gate,
  gateStop: async () => (await import('./gate-stop.js')).gateStop,
  decide: async () => (await import('./decide.js')).decide,
  check: async () => (await import('./check.js')).check,
  trends: async () => (await import('./trends.js')).trends,
  review: async () => (await import('./review.js')).review,
  export: async () => (await import('./dataset.js')).exportUnits,
  compare: async () => (await import('./dataset.js')).compare,
  replay: async () => (await import('./replay.js')).replay,
  runs: async () => (await import('./runs.js')).runs,
  layouts: async () => (await import('./layouts.js')).layouts,
  layoutText: async () => (await import('./layouts.js')).layoutText,
  init: async () => (await import('./init.js')).init,
  doctor: async () => (await import('./doctor.js')).doctor,
  watch: async () => (await import('./watch.js')).watch,
  status: async () => (await import('./status.js')).status,
};

type Operation = (context: AppContext, ...args: never[]) => unknown;
type Bound<Load> = Load extends () => Promise<(context: AppContext, ...args: infer Args) => infer Result>
  ? (...args: Args) => Promise<Awaited<Result>>
  : never;

export type App = { place: Place } & { [Name in keyof typeof OPERATIONS]: Bound<(typeof OPERATIONS)[Name]> };

/** Opens a team's folder. Nothing is read until an operation is called, and each reads the files as they then are. */
export function open(root?: string, { home, ...options }: OpenOptions = {}): App {
  const context = { ...options, place: placeOf(root, home) };
  const bound = Object.entries<() => Promise<Operation>>(OPERATIONS).map(([name, load]) => [
    name,
    async (...args: never[]) => (await load())(context, ...args),
  ]);
  return { place: context.place, ...Object.fromEntries(bound) } as App;
}
