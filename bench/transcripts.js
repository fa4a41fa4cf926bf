// Seeded Claude Code transcripts: sessions of about a megabyte that read, search, run tests and edit.
import fs from 'node:fs';
import path from 'node:path';

const SESSION_BYTES = 1e6;

/** Returns how many it wrote. */
export function writeTranscripts({ root, random, text }, folder, bytes) {
  let sessions = 0;
  for (let total = 0; total < bytes; sessions++) {
    const sessionId = `session-${sessions}`;
    const lines = [];
    let [at, size] = [Date.now() - 5 * 86_400_000 + sessions * 240_000, 0];
    const add = (type, message, more) => {
      const [uuid, timestamp] = [`${sessionId}-${lines.length}`, new Date((at += 500)).toISOString()];
      const common = {
        parentUuid: uuid,
        isSidechain: false,
        cwd: root,
        sessionId,
        entrypoint: 'sdk-cli',
        version: '2.1.0',
      };
      size += lines[lines.push(JSON.stringify({ ...common, type, message, uuid, timestamp, ...more })) - 1].length;
    };
    const answer = (block, stop_reason) => {
      const usage = { input_tokens: 12, cache_read_input_tokens: 40_000, output_tokens: random.between(20, 900) };
      add('assistant', {
        id: `m${lines.length}`,
        role: 'assistant',
        model: 'large',
        content: [block],
        stop_reason,
        usage,
      });
    };
    const tool = (name, input, content, toolUseResult) => {
      const id = `t${lines.length}`;
      answer({ type: 'tool_use', id, name, input }, 'tool_use');
      add('user', { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] }, { toolUseResult });
    };
    const steps = [
      (file_path, content) =>
        tool('Read', { file_path }, content, { type: 'text', file: { filePath: file_path, content } }),
      () => tool('Grep', { pattern: 'retry' }, text(3), { mode: 'content' }),
      (_, stdout) =>
        tool('Bash', { command: random.pick(['npm test', 'git status', 'ls src | head']) }, stdout, { stdout }),
      (file_path, originalFile) => {
        const [oldString, newString] = [originalFile.slice(0, 200), text(1)];
        tool('Edit', { file_path, old_string: oldString, new_string: newString }, 'Updated.', {
          originalFile,
          oldString,
          newString,
        });
      },
      () => answer({ type: 'text', text: text(2) }, null),
    ];
    add('user', { role: 'user', content: `Work on T-${random.between(1, 100)}. ${text(2)}` });
    while (size < SESSION_BYTES)
      random.pick(steps)(path.join(root, `src/part-${random.between(1, 40)}.ts`), text(random.between(2, 30)));
    answer({ type: 'text', text: 'Finished.' }, 'end_turn');
    fs.writeFileSync(path.join(folder, `${sessionId}.jsonl`), `${lines.join('\n')}\n`);
    total += size;
  }
  return sessions;
}
