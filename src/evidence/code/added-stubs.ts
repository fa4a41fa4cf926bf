import type { Stub } from '../../model/code-changes.js';
import type { ChangedCode } from './changed-code.js';
import { isTestCode } from './languages.js';
import type { CodeBlock } from './outline.js';
import { STUB_HINT, findStubs, isPlatformFile } from './stubs.js';

const fullName = ({ parents, name }: CodeBlock): string => [...parents.map((parent) => parent.name), name].join('.');
const bodyOf = ({ statements, comments }: CodeBlock): string =>
  [...comments, ...statements.map(({ code }) => code)].join('').replace(/\s/g, '');

/** Whether the method's class is a mixin, or has a subclass among the changed files. */
function isSubclassed({ parents }: CodeBlock, files: ChangedCode[]): boolean {
  if (parents.at(-1)?.head.startsWith('module ')) return true;
  const owner = /\w+$/.exec(parents.at(-1)?.name ?? '')?.[0] ?? '';
  const subclass = new RegExp(`class [\\w:]+ ?[(<].{0,200}\\b${owner}\\b|\\bextends ${owner}\\b`);
  return files.some(({ after }) => subclass.test(after.text));
}

/** The stubs that a change to one file adds and removes. */
async function compareStubs(
  file: ChangedCode,
  files: ChangedCode[],
): Promise<{ added: CodeBlock[]; removed: CodeBlock[] }> {
  const { patterns } = file.language;
  const [before, after] = [await file.before.outline(), await file.after.outline()];
  if (!before || !after) return { added: [], removed: [] };
  const [old, now] = [findStubs(before, patterns), findStubs(after, patterns)];
  const [oldNames, names] = [old, now].map((stubs) => new Set(stubs.map(({ block }) => fullName(block))));
  return {
    added: now
      .filter(
        ({ block, mayBeAbstract }) => !oldNames?.has(fullName(block)) && !(mayBeAbstract && isSubclassed(block, files)),
      )
      .map(({ block }) => block),
    removed: old.map(({ block }) => block).filter((block) => !names?.has(fullName(block))),
  };
}

/** The stubs that the changes add, leaving out those that only moved or were renamed. */
export async function findAddedStubs(files: ChangedCode[]): Promise<Stub[]> {
  const sources = files.filter(({ path }) => !isTestCode(path));
  const added: { path: string; block: CodeBlock }[] = [];
  for (const file of sources) {
    const { path, language, before, after } = file;
    if (!after.hasMatchNotIn(before, STUB_HINT) || isPlatformFile(path, after.text, language.patterns)) continue;
    const outline = await after.outline();
    if (!outline || findStubs(outline, language.patterns).length === 0) continue;
    added.push(...(await compareStubs(file, files)).added.map((block) => ({ path, block })));
  }
  for (const file of sources) {
    if (added.length === 0 || !file.before.hasMatchNotIn(file.after, STUB_HINT)) continue;
    const remaining = new Set((await file.after.outline())?.blocks.map(fullName));
    for (const old of (await compareStubs(file, files)).removed) {
      // A stub whose name is still in its file was implemented, not moved.
      if (remaining.has(fullName(old))) continue;
      let index = added.findIndex(({ block }) => block.name === old.name);
      if (index < 0) index = added.findIndex(({ block }) => bodyOf(block) === bodyOf(old));
      if (index >= 0) added.splice(index, 1);
    }
  }
  return added.map(({ path, block: { line, name } }) => ({ path, line, name: name.replace(/^.*\./, '') }));
}
