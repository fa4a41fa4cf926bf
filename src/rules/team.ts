import type { Finding } from '../model/report.js';
import { finding } from './run.js';

export const selfAlert = (subject: string, message: string, recommendation: string, path: string): Finding =>
  finding('self-alert', { subject, message, recommendation, evidence: [{ path, observed: message }] });
