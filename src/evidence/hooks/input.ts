export type Payload = Record<string, unknown>;

/** A field longer than this keeps only its start, for its name, and its end, where a question would be. */
const LONGEST_FIELD = 256 * 1024;
const [HEAD, TAIL] = [200, 16 * 1024];
const MOST_FIELDS = 200;
const QUIET_FOR_MS = 1000;
const LONGEST_READ_MS = 8000;
const PLAIN_TEXT = /[^"\\]*/y;

/** Reads one JSON object as it arrives, a field at a time, so that memory does not grow with a tool's output. */
export class PayloadParser {
  state: 'reading' | 'whole' | 'broken' = 'reading';
  readonly #fields = new Map<string, unknown>();
  #depth = 0;
  #inString = false;
  #escaped = false;
  #field = '';
  #head?: string;

  /** The object, once complete. A partial one may lack the field that shows a stop is not a claim of completion. */
  get payload(): Payload | undefined {
    return this.state === 'whole' ? Object.fromEntries(this.#fields) : undefined;
  }

  feed(text: string): this {
    let from = 0;
    for (let at = 0; at < text.length && this.state === 'reading'; at++) {
      if (this.#inString && !this.#escaped) {
        PLAIN_TEXT.lastIndex = at;
        PLAIN_TEXT.test(text);
        at = PLAIN_TEXT.lastIndex;
      }
      const char = text.charAt(at);
      if (this.#inString) {
        this.#inString = this.#escaped || char !== '"';
        this.#escaped = !this.#escaped && char === '\\';
      } else if (this.#depth === 0) {
        from = at + 1;
        if (char === '{') this.#depth = 1;
        else if (char.trim() !== '') this.state = 'broken';
      } else if (this.#depth === 1 && (char === ',' || char === '}')) {
        this.#add(text.slice(from, at));
        from = at + 1;
        this.state = this.#endField() ? (char === '}' ? 'whole' : 'reading') : 'broken';
      } else if (char === '"') this.#inString = true;
      else if (char === '{' || char === '[') this.#depth++;
      else if (char === '}' || char === ']') this.#depth--;
    }
    if (this.state === 'reading') this.#add(text.slice(from));
    return this;
  }

  #add(text: string): void {
    this.#field += text;
    if (this.#field.length <= LONGEST_FIELD) return;
    this.#head ??= this.#field.slice(0, HEAD);
    this.#field = this.#field.slice(-TAIL);
  }

  #endField(): boolean {
    const field = this.#head === undefined ? parse(this.#field) : abridged(this.#head, this.#field);
    [this.#field, this.#head] = ['', undefined];
    for (const [name, value] of Object.entries(field ?? {})) this.#fields.set(name, value);
    return field !== undefined && this.#fields.size <= MOST_FIELDS;
  }
}

function parse(field: string): Payload | undefined {
  try {
    return JSON.parse(`{${field}}`) as Payload;
  } catch {
    return undefined;
  }
}

/** Shortens an oversized field: a string keeps its end, and a list or object becomes `[null]`. */
function abridged(head: string, tail: string): Payload {
  const [, name = '""', opening] = /^\s*("[^"\\]*")\s*:\s*(.)/.exec(head) ?? [];
  if (opening !== '"') return parse(`${name}:[null]`) ?? {};
  // The cut may have fallen inside an escape.
  return parse(`${name}:"${tail}`) ?? parse(`${name}:"${tail.slice(1)}`) ?? {};
}

/** Reads the payload on stdin. Returns as soon as it is complete, or when stdin has been silent too long. */
export function readStdin(): Promise<Payload | undefined> {
  const { stdin } = process;
  if (stdin.isTTY) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const parser = new PayloadParser();
    const finish = (): void => resolve(parser.payload);
    let chunks = 0;
    // Under load the timer can fire while input is waiting, so the event loop gets one more turn to read it.
    const quiet = setTimeout(() => {
      const before = chunks;
      setImmediate(() => chunks === before && finish());
    }, QUIET_FOR_MS);
    setTimeout(() => setImmediate(finish), LONGEST_READ_MS);
    stdin.setEncoding('utf8').on('error', finish).on('end', finish);
    stdin.on('data', (text: string) => {
      chunks++;
      quiet.refresh();
      // What is not JSON is still read to its end, which spares the writer a broken pipe.
      if (parser.feed(text).state === 'whole') finish();
    });
  });
}
