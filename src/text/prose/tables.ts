import type { ProseBlock } from './blocks.js';
import { type Clause, hedgeOfRemark, roleOfAction, runOfFiles } from './grammar/clause.js';
import { namesInputs, roleOfLabel } from './labels.js';
import type { ProseScope } from './scope.js';
import { LONGEST_SENTENCE, sentencesOf } from './sentences.js';
import { type Token, has, isFile } from './token.js';

/** A row as one clause. A file's role comes from a cell that names an action, else its column, else the lead-in. */
export function readRow(row: ProseBlock, scope: ProseScope, inJapanese: boolean): Clause[] {
  const tokensOf = (text: string): Token[] =>
    sentencesOf(text.slice(0, LONGEST_SENTENCE), row.line, inJapanese)[0]?.tokens ?? [];
  const cells = (row.cells ?? [])
    .slice(0, 12)
    .filter(({ text }) => text)
    .map(({ title, text }) => ({ title, tokens: tokensOf(text) }));
  if (!cells.some(({ tokens }) => isFile(tokens[0]))) return [];
  const columns = cells.map(({ title, tokens }) => ({ title: tokensOf(title), tokens }));
  const remarks = columns.filter(({ tokens }) => !isFile(tokens[0]));
  // In a table of fields, the first of two cells is the label of the second.
  const field = columns.length === 2 && roleOfLabel(columns[0]?.tokens ?? []) === 'write' ? 'write' : undefined;
  const action = remarks.map(({ tokens }) => roleOfAction(tokens)).find(Boolean) ?? field;
  // A table with owners or statuses is the team's plan, not this agent's orders.
  const shared = remarks.some(({ title }) => has(title, 'ownerLabel')) ? 'described' : undefined;
  const hedge = scope.hedge ?? shared ?? remarks.map(({ tokens }) => hedgeOfRemark(tokens)).find(Boolean);
  const mentions = columns.flatMap(({ title, tokens }) => {
    const label = roleOfLabel(title);
    const role =
      namesInputs(title) && !has(title.slice(0, 1), 'labelFiller')
        ? undefined
        : label && label !== 'label'
          ? label
          : (action ?? scope.listed);
    const { files, end, alternative } = runOfFiles(tokens, 0);
    const own = alternative ? 'alternative' : hedgeOfRemark(tokens[end]?.inner ?? []);
    return role ? files.map((token) => ({ token, role, hedge: own })) : [];
  });
  return [{ tokens: columns.flatMap(({ tokens }) => tokens), hedge, mentions }];
}
