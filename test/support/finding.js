import { ACTION_OF } from '../../src/model/finding.js';
import { ruleOf } from '../../src/rules/traits.js';

/** A finding of this code, in the test's own words. */
export function finding(code, text) {
  const { cause, channel } = ruleOf(code);
  return { code, cause, channel, action: ACTION_OF[channel], ...text };
}
