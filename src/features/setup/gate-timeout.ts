import type { Config } from '../../config/schema.js';
import { DAY, MINUTE } from '../../util/time.js';

/** What Claude Code and Codex give a hook by default. */
const LEAST = 10 * MINUTE;
/** A longer time would overflow the CLI's timer. */
const MOST = 24 * DAY;

/** The time that the gate may need. A check that fails runs twice, on the work and where the work began. */
export const gateNeeds = ({ verify }: Config): number =>
  Math.min(
    Object.values(verify).reduce((sum, { timeout, setup }) => sum + 2 * (setup ? 3 : 2) * timeout, MINUTE),
    MOST,
  );

/** The time that `init` gives it. */
export const gateTimeout = (config: Config): number => Math.max(gateNeeds(config), LEAST);
