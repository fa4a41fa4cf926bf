import fs from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { MultiMap } from '../model/multimap.js';
import { RECEIPT_KINDS, type Receipt } from '../model/receipt.js';
import type { Unit } from '../model/unit.js';
import { fold } from '../model/words.js';

const text = z.string().optional();
const receiptSchema = z.object({
  at: z.number().min(0).max(8e15),
  kind: z.enum(RECEIPT_KINDS),
  event: z.string(),
  ...{ unit: text, agent: text, subagent: text, session: text, error: text },
}) satisfies z.ZodType<Receipt>;

/** A receipt that names a unit is that unit's alone, whichever agent it names. */
export const addresseeOf = ({ unit, agent }: Pick<Receipt, 'unit' | 'agent'>): string =>
  unit === undefined ? `agent ${fold(agent ?? '')}` : `unit ${fold(unit)}`;

/** The hook receipts, one small file each, which `hook` writes whether or not a monitor runs. */
export class Receipts {
  readonly byFile = new Map<string, Receipt | undefined>();
  readonly #byAddressee = new MultiMap<string, Receipt>();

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

  /** Those that name the unit, or only its agent, oldest first. */
  concerning({ id, agent }: Unit): Receipt[] {
    if (this.byFile.size === 0) return [];
    const ofAgent = agent === undefined ? [] : this.#byAddressee.get(addresseeOf({ agent }));
    return [...this.#byAddressee.get(addresseeOf({ unit: id })), ...ofAgent].sort((a, b) => a.at - b.at);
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
