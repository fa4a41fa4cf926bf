/** A reason why a command cannot do its job. The message names the cause and the fix, and is shown with no stack. */
export class Refusal extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

const GONE = new Set(['ENOENT', 'ENOTDIR']);
const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ELOOP: 'it is a link that loops',
  ENAMETOOLONG: 'its name is too long',
  ERR_INVALID_ARG_VALUE: 'its name is not a valid path',
};

/** Why a file system call failed, worded to follow a file's name. */
export const causeOf = (error: unknown): string => CAUSES[codeOf(error) ?? ''] ?? codeOf(error) ?? messageOf(error);

export const isGone = (error: unknown): boolean => GONE.has(codeOf(error) ?? '');
