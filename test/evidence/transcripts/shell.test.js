import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { effectOfShell } from '../../../src/evidence/transcripts/shell.js';

function gist(command) {
  const { changes = [], unknown, waits } = effectOfShell(command, ['npm test']);
  const listed = changes.map(({ kind, path }) => `${kind} ${posix.normalize(path)}`);
  return [...listed, ...(unknown ? ['unknown'] : []), ...(waits ? ['waits'] : [])].join(', ');
}

test.for([
  'ls -la && cat a.md | wc -l',
  'grep -n "a > b; rm c" *.md 2>/dev/null',
  "sed -n '1,20p' a.md 2>&1",
  'git -C app --no-pager log --oneline',
  "find . -name '*.md' # > b",
  'CI=1 npm test -- --run',
  "cat <<'END'\n$(rm a) > b\nEND",
  'for f in a b; do wc -l "$f"; done',
  "awk '{print $1}' a.csv | sort -n | uniq -c",
  ['bash', '-lc', 'rg todo'],
])('%j changes nothing', (command) => expect(gist(command)).toBe(''));

test.for([
  'npm install',
  'npm tests',
  'git commit -m x',
  'git diff --output=a',
  './cat a',
  'echo $(rm a)',
  'echo "`rm a`"',
  'cat <<END\n$(rm a)\nEND',
  'cat > a <<END\nnever closed',
  '(cd a; rm b)',
  'echo "open',
  'find . -delete',
  'sort -o a a',
  'ls | uniq - a',
  "sed 's/a/b/w c' a",
  "sed -n 'w b' a",
  'awk \'{print > "b"}\' a',
  'ls | xargs rm',
  'echo a > "$OUT"',
  'rm *.md',
  'cd "$DIR" && echo a > b',
  'test -f a && echo a >> b; ls',
  'if [ -f a ]; then echo a >> b; fi',
  ['python3', '-c', 'print(1)'],
])('%j has an effect that its text does not show', (command) => expect(gist(command)).toBe('unknown'));

test.each([
  ['echo a > b.txt', 'written b.txt'],
  ['echo a >&b.txt', 'written b.txt'],
  ['cd board && printf a >>"T 1.md"', 'body board/T 1.md'],
  ["cat > a.md <<'END'\nrm b\nEND\nrm -f c", 'written a.md, removed c'],
  ['echo a | tee -a b.md', 'body b.md'],
  ["sed -i '' 's/^status:.*/status: done/' a.md", 'fields a.md'],
  ["sed -i 's/teh ledger is/the ledger is/' a.md", 'edited a.md'],
  ['mv inbox/a.md archive/', 'moved inbox/a.md'],
  ['make > build.log', 'written build.log, unknown'],
  ['sleep 30; cat a', 'waits'],
  [['apply_patch', '*** Begin Patch\n*** Update File: a.md\n*** Move to: b.md\n*** End Patch'], 'moved a.md'],
])('%j is read as: %s', (command, effect) => expect(gist(command)).toBe(effect));
