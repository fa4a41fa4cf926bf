import type { Check } from '../checks/check.js';

export const LOG_CHECKS: Check[] = [];
