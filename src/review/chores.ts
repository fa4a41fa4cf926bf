import type { Chore } from '../checks/check.js';
import { MINUTE } from '../model/time.js';
import { consult } from './second-context/consult.js';

export const REVIEW_CHORES: Chore[] = [
  { name: 'second-context', every: ({ secondContext }) => secondContext.command && MINUTE, run: consult },
];
