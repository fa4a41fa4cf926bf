import { hash } from 'node:crypto';

export const digest = (text: string): string => hash('sha1', text).slice(0, 16);
