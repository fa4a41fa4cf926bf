import type { LogSettings } from '../../config/logs.js';
import { TOKEN_KINDS, type TokenKind, type Usage } from '../../model/launch.js';
import { fold } from '../../util/words.js';

type Prices = LogSettings['prices'];

/** Whether a model matches a pattern. `*` matches any text, and a name also matches its dated releases. */
export function fitsModel(pattern: string, model: string): boolean {
  const source = fold(pattern)
    .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
    .replaceAll('*', '.*');
  return new RegExp(`^${source}(?:[-@]\\d{4}-?\\d\\d-?\\d\\d)?$`).test(fold(model));
}

const billed = (usage: Usage, kind: TokenKind): number =>
  kind === 'cacheWrite' ? usage.cacheWrite - usage.cacheWrite1h : usage[kind];

/** Costs from the user's prices. No price is ever assumed. */
export class PriceList {
  readonly #entries: [string, Prices[string]][];
  readonly #byModel = new Map<string, Prices[string] | undefined>();

  constructor(prices: Prices) {
    const exactness = (pattern: string): number => (pattern.includes('*') ? pattern.length : 1000 + pattern.length);
    this.#entries = Object.entries(prices).sort(([a], [b]) => exactness(b) - exactness(a));
  }

  /** The kinds of token that were used and have no price. */
  missing(usage: Usage): TokenKind[] {
    return TOKEN_KINDS.filter((kind) => billed(usage, kind) > 0 && this.#of(usage.model)?.[kind] === undefined);
  }

  /** What the tokens that have a price cost; null if tokens were used and no model among them has one. */
  cost(usages: readonly Usage[]): number | null {
    if (usages.length > 0 && !usages.some(({ model }) => this.#of(model))) return null;
    const millionths = usages.reduce(
      (total, usage) =>
        TOKEN_KINDS.reduce((sum, kind) => sum + billed(usage, kind) * this.#least(usage.model, kind), total),
      0,
    );
    return Math.round(millionths) / 1e6;
  }

  /** A write for an hour costs at least as much as a shorter one. */
  #least(model: string, kind: TokenKind): number {
    const prices = this.#of(model);
    return prices?.[kind] ?? (kind === 'cacheWrite1h' ? prices?.cacheWrite : undefined) ?? 0;
  }

  #of(model: string): Prices[string] | undefined {
    if (!this.#byModel.has(model))
      this.#byModel.set(model, this.#entries.find(([name]) => fitsModel(name, model))?.[1]);
    return this.#byModel.get(model);
  }
}
