import type { Chore } from '../checks/check.js';

export const REVIEW_CHORES: Chore[] = [];
