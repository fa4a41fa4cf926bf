import { outOfBounds } from '../length.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'length-over',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'A deliverable is longer than the brief allows.',
  proposal: 'Check that the upper bounds suit this kind of work; if they do, have agents count before they claim.',
  check: { soundFile: (file) => outOfBounds(file, ({ length, max = Infinity }) => length > max, 'cut down') },
});
