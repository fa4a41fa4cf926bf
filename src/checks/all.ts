import { LOG_CHECKS } from '../logs/checks.js';
import type { Check } from './check.js';

export const CHECKS: readonly Check[] = [...LOG_CHECKS];
