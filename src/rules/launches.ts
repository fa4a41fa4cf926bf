// Limits that the rules on launches share.
import { DAY } from '../util/time.js';

export const MOST_EVIDENCE = 10;
/** How long a finding stays open once its unit has ended. */
export const KEPT_AFTER_END = DAY;
