export type Fields = Record<string, unknown>;

/** `cause` is a lower-case phrase that completes "FILE cannot be read: ...". */
export type Parsed<T> = ({ ok: true } & T) | { ok: false; cause: string };

export const refuse = (cause: string): { ok: false; cause: string } => ({ ok: false, cause });

/** The line, counted from 1, that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Cuts text that will be quoted in a message, never inside a surrogate pair. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}
