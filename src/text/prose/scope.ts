import type { Hedge } from './cues/cue.js';
import type { Clause, Mention, PathRole } from './grammar/clause.js';
import { hedgeOfLabel, namesInputs, roleOfLabel } from './labels.js';
import { isDocument, isProgramOutput, isSource } from './paths.js';
import { type Token, has, is, isFile } from './token.js';

/** The context that a heading, label or lead-in gives to the text under it. */
export interface ProseScope {
  /** The role of a file that is named in this scope with no verb. */
  listed?: PathRole;
  hedge?: Hedge;
  /** Files in this scope are inputs. */
  inputs?: boolean;
  /** The text specifies a program, so a data file named in it is the program's output. */
  program?: boolean;
  /** The text lists what a plan or review must cover, so a change named in it is not the agent's to make. */
  advice?: boolean;
}

const LONGEST_TITLE = 6;

/** Whether a clause orders a program by that name: "Write a script", "Add a flag". */
export const ordersProgram = ({ verb, tokens, hedge, mentions }: Clause): boolean =>
  !hedge &&
  (verb === 'create' || verb === 'implement' || verb === 'add') &&
  has(tokens, 'program') &&
  !has(tokens, 'document') &&
  !mentions.some(({ token }) => isDocument(token.text));

export const concernsProgram = (clause: Clause): boolean =>
  ordersProgram(clause) || clause.mentions.some(({ token }) => isSource(token.text));

function slotOf(clauses: Clause[]): Mention | undefined {
  const clause = clauses.findLast(({ verb }) => verb);
  const slot = clause?.mentions.find(({ token, role }) => token.kind === 'slot' && role !== 'unsure');
  return slot && { ...slot, hedge: clause?.hedge ?? slot.hedge };
}

/** A plain title, as in "Diagram: a.svg", keeps the role of the enclosing scope. */
const isTitle = (tokens: Token[]): boolean =>
  tokens.length <= LONGEST_TITLE &&
  !tokens.some(isFile) &&
  !has(tokens, 'copula', 'modal', 'topic', 'include', 'forward');

/** The scope opened by the words before a colon or above a list. */
export function scopeAfter(tokens: Token[], clauses: Clause[], outer: ProseScope): ProseScope {
  const label = roleOfLabel(tokens);
  const slot = slotOf(clauses);
  const last = clauses.at(-1);
  const scope: ProseScope = {
    hedge: outer.hedge ?? hedgeOfLabel(tokens) ?? (label ? undefined : (slot?.hedge ?? last?.hedge)),
    program: outer.program === true || clauses.some(concernsProgram),
    advice: outer.advice === true || (last?.verb !== undefined && has(last.tokens, 'advise')),
  };
  if (label === 'label') return outer.inputs ? { ...scope, inputs: true } : { ...scope, listed: outer.listed ?? label };
  // "Report file:" heads an input as readily as an output.
  const isNeutral = tokens.every((token) => is(token, 'labelFiller'));
  if (label && isNeutral && outer.inputs) return { ...scope, inputs: true };
  if (label ?? slot) return { ...scope, listed: label ?? slot?.role };
  const inputs = namesInputs(tokens) && !(outer.listed && has(tokens, 'document', 'test'));
  const passes = !inputs && isTitle(tokens) && outer.listed !== 'label';
  return { ...scope, inputs: inputs || outer.inputs, listed: passes ? outer.listed : undefined };
}

/** Applies the enclosing scope's hedges to a sentence's clauses. */
export function applyScope(clauses: Clause[], scope: ProseScope): void {
  let run = false;
  for (const clause of clauses) {
    const { tokens, mentions } = clause;
    // "Write your report" is this agent's, under whatever heading it was left.
    const own = tokens.some((token, index) => is(token, 'create', 'save') && tokens[index + 1]?.text === 'your');
    if (!(own && scope.hedge === 'described')) clause.hedge = scope.hedge ?? clause.hedge;
    run ||= has(tokens, 'run');
    for (const mention of mentions) {
      const { text } = mention.token;
      if (scope.advice && (mention.role !== 'write' || isSource(text))) mention.hedge ??= 'described';
      const atRunTime = scope.program && !run && !has(tokens, 'your', 'address');
      if (atRunTime && mention.role === 'write' && isProgramOutput(text)) mention.role = 'unsure';
    }
  }
}
