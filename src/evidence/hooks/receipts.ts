import fs from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { groupBy, MultiMap } from '../../util/collections.js';
import { RECEIPT_KINDS, type Receipt } from '../../model/receipt.js';
import type { Unit } from '../../model/unit.js';
import { fold } from '../../util/words.js';

const text = z.string().optional();
const receiptSchema = z.object({
  at: z.number().min(0).max(8e15),
  kind: z.enum(RECEIPT_KINDS),
  event: z.string(),
  ...{ unit: text, agent: text, subagent: text, session: text, error: text, worktree: text, transcript: text },
}) satisfies z.ZodType<Receipt>;

/** A receipt that names a unit is that unit's alone, whichever agent it names. */
export const addresseeOf = ({ unit, agent }: Pick<Receipt, 'unit' | 'agent'>): string =>
  unit === undefined ? `agent ${fold(agent ?? '')}` : `unit ${fold(unit)}`;

/** The hook receipts, one small file each, which `hook` writes whether or not a monitor runs; and those from transcripts. */
export class Receipts {
  readonly byFile = new Map<string, Receipt | undefined>();
  readonly #byAddressee = new MultiMap<string, Receipt>();
  #logged = new Map<string, Receipt[]>();

  constructor(readonly folder: string) {}

  /** Reads the folder again, and returns the receipts that are new. */
  refresh(): Receipt[] {
    const names = new Set(this.#list().filter((name) => name.endsWith('.json')));
    for (const [name, receipt] of this.byFile) {
      if (names.delete(name)) continue;
      this.byFile.delete(name);
      if (receipt) this.#byAddressee.delete(addresseeOf(receipt), receipt);
    }
    return [...names].sort().flatMap((name) => {
      const receipt = this.#read(name);
      this.byFile.set(name, receipt);
      if (receipt) this.#byAddressee.add(addresseeOf(receipt), receipt);
      return receipt ?? [];
    });
  }

  /** Replaces the receipts from transcripts, and returns one for each unit or agent of which they now say otherwise. */
  setLogged(receipts: readonly Receipt[]): Receipt[] {
    const [before, after] = [this.#logged, groupBy(receipts, addresseeOf)];
    this.#logged = after;
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((addressee) => !isDeepStrictEqual(before.get(addressee), after.get(addressee)))
      .flatMap((addressee) => (after.get(addressee) ?? before.get(addressee))?.[0] ?? []);
  }

  /** Those that name the unit, or only its agent, oldest first. Transcripts count up to `until`. */
  concerning({ id, agent }: Unit, until = Infinity): Receipt[] {
    if (this.byFile.size + this.#logged.size === 0) return [];
    const addressees = [addresseeOf({ unit: id }), ...(agent === undefined ? [] : [addresseeOf({ agent })])];
    const hooked = addressees.flatMap((addressee) => [...this.#byAddressee.get(addressee)]);
    const logged = new Set(addressees.flatMap((addressee) => this.#logged.get(addressee) ?? []));
    const all = [...[...logged].filter(({ at }) => at <= until), ...hooked].sort((a, b) => a.at - b.at);
    // Work in a transcript serves only to end an error: it must not take back a claim or a question that a hook told of.
    let isFailing = false;
    return all.filter((receipt) => {
      const counts = isFailing || receipt.kind === 'error' || !logged.has(receipt);
      if (counts && receipt.kind !== 'end') isFailing = receipt.kind === 'error';
      return counts;
    });
  }

  // Hooks are hints: a folder or a receipt that cannot be read costs a hint, and never an audit.
  #list(): string[] {
    try {
      return fs.readdirSync(this.folder);
    } catch {
      return [];
    }
  }

  #read(name: string): Receipt | undefined {
    try {
      return receiptSchema.parse(JSON.parse(fs.readFileSync(join(this.folder, name), 'utf8')));
    } catch {
      return undefined;
    }
  }
}
