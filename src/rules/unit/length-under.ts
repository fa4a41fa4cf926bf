import { outOfBounds } from '../length.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'length-under',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'A deliverable is shorter than the brief allows.',
  proposal: 'Check that the lower bounds suit this kind of work; if they do, have agents count before they claim.',
  check: { soundFile: (file) => outOfBounds(file, ({ length, min = 0 }) => length < min, 'filled out') },
});
