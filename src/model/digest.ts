import { createHash } from 'node:crypto';

export const digest = (text: string): string => createHash('sha1').update(text).digest('hex').slice(0, 16);
