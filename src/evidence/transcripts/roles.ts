import { posix } from 'node:path';
import type { LogSettings } from '../../config/logs.js';
import { fold } from '../../util/words.js';
import { fitsModel } from './prices.js';
import type { ParsedSession } from './session.js';

type Rule = LogSettings['roles'][string];

/** The root matches only itself, since it contains every agent's folder. */
function isInFolder(folder: string, actual: string): boolean {
  const wanted = fold(posix.normalize(folder.replaceAll('\\', '/')).replace(/\/$/, ''));
  return wanted === '.' ? actual === '' : `${fold(actual)}/`.startsWith(`${wanted}/`);
}

function fits({ folder, subagent, model, cli }: Rule, session: ParsedSession, models: readonly string[]): boolean {
  const { folder: actual, type } = session;
  return (
    (cli === undefined || cli === session.cli) &&
    (folder?.some((one) => actual !== undefined && isInFolder(one, actual)) ?? true) &&
    (subagent?.some((one) => type !== undefined && fold(one) === fold(type)) ?? true) &&
    (model?.some((one) => models.some((name) => fitsModel(one, name))) ?? true)
  );
}

/** Finds the agent that a session belongs to, named as the team spells it. */
export class RoleMatcher {
  readonly #rules: [string, Rule][];
  readonly #agents: Map<string, string>;

  constructor(rules: LogSettings['roles'], agents: readonly string[]) {
    this.#rules = Object.entries(rules);
    this.#agents = new Map([...Object.keys(rules), ...agents].map((name) => [fold(name), name]));
  }

  /** A launch's role and the agent responsible for it. For a subagent, `parent` is the agent that started it. */
  of(session: ParsedSession, models: readonly string[], parent?: string): { role?: string; agent?: string } {
    const { folder = '', type, isSubagent = false } = session;
    const ruled = this.#rules.find(([, rule]) => (!isSubagent || rule.subagent) && fits(rule, session, models))?.[0];
    const home = /^agent-(?!council(?:\/|$))([^/]+)/i.exec(folder)?.[1];
    const member = this.#spelled(ruled) ?? (type === undefined ? undefined : this.#agents.get(fold(type)));
    if (member !== undefined) return { role: member, agent: member };
    const agent = parent ?? this.#spelled(home);
    return { role: isSubagent ? (type ?? 'subagent') : (agent ?? type), agent };
  }

  #spelled(name: string | undefined): string | undefined {
    return name === undefined ? undefined : (this.#agents.get(fold(name)) ?? name);
  }
}
