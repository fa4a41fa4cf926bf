import { finding } from '../model/finding.js';
import type { Finding } from '../model/report.js';
import type { Unreadable } from '../model/unit.js';

export const unreadable = ({ path, cause }: Unreadable): Finding =>
  finding('unreadable', {
    subject: path,
    message: `${path} cannot be read: ${cause.replace(/\.$/, '')}.`,
    recommendation:
      'Mend the file, or the path that names it. Until then nothing that depends on it is passed or failed.',
    evidence: [{ path, expected: 'a readable file', observed: cause }],
  });
