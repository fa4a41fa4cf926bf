import fs from 'node:fs';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { stringify } from 'yaml';
import { recordOnce } from '../../src/engine/record-once.js';
import { runsOf } from '../../src/features/runs/runs.js';
import { loadConfig } from '../../src/config/load.js';
import { Engine } from '../../src/engine/engine.js';
import { Store } from '../../src/store/store.js';
import { parseDuration } from '../../src/text/time.js';
import { Scenario } from './scenario.js';

/** A transcript that a test writes line by line, each a second after the last. */
class Script {
  constructor(team, file, folder) {
    Object.assign(this, { team, file: path.join(team.logs, file), cwd: team.path(folder) });
    fs.mkdirSync(path.dirname(this.file), { recursive: true });
  }

  raw(text) {
    fs.appendFileSync(this.file, text);
    fs.utimesSync(this.file, new Date(this.team.now()), new Date(this.team.now()));
    return this;
  }

  line(fields) {
    return this.raw(
      `${JSON.stringify({ timestamp: new Date(this.team.wait('1s').now()).toISOString(), ...fields })}\n`,
    );
  }
}

class Claude extends Script {
  constructor(team, folder, { id = randomUUID(), file = `claude/project/${id}.jsonl`, ...common } = {}) {
    super(team, file, folder);
    this.id = id;
    this.common = { cwd: this.cwd, sessionId: id, entrypoint: 'sdk-cli', ...common };
  }

  prompt(content) {
    return this.line({ ...this.common, type: 'user', message: { role: 'user', content } });
  }

  answer(content, message = {}) {
    const usual = { id: randomUUID(), model: 'large', usage: { input_tokens: 100, output_tokens: 10 } };
    return this.line({
      ...this.common,
      type: 'assistant',
      uuid: randomUUID(),
      message: { ...usual, content, ...message },
    });
  }

  say(text, message = {}) {
    return this.answer([{ type: 'text', text }], { stop_reason: 'end_turn', ...message });
  }

  /** A call and its result; with `null`, the result never comes. */
  tool(name, input, result = {}) {
    const id = randomUUID();
    this.answer([{ type: 'tool_use', id, name, input }]);
    if (result === null) return this;
    const { details, ...block } = result;
    const content = [{ type: 'tool_result', tool_use_id: id, content: 'ok', ...block }];
    return this.line({ ...this.common, type: 'user', message: { content }, toolUseResult: details });
  }

  bash(command, result) {
    return this.tool('Bash', { command }, result);
  }

  read(name) {
    const numbered = this.team
      .read(name)
      .split('\n')
      .map((text, index) => `${String(index + 1).padStart(6)}\t${text}`);
    return this.tool('Read', { file_path: this.team.path(name) }, { content: numbered.join('\n') });
  }

  /** Makes the edit too. With `bare`, the result does not hold the file as it was. */
  edit(name, old, fresh, { bare = false } = {}) {
    const originalFile = this.team.read(name);
    this.team.write({ [name]: originalFile.replace(old, fresh) });
    const details = bare ? undefined : { originalFile, oldString: old, newString: fresh };
    return this.tool('Edit', { file_path: this.team.path(name), old_string: old, new_string: fresh }, { details });
  }

  write(name, content) {
    const originalFile = this.team.read(name) || null;
    this.team.write({ [name]: content });
    const details = { type: originalFile ? 'update' : 'create', content, originalFile };
    return this.tool('Write', { file_path: this.team.path(name), content }, { details });
  }

  fail(error, apiErrorStatus) {
    const message = { model: '<synthetic>', content: [{ type: 'text', text: 'API Error' }] };
    return this.line({ ...this.common, type: 'assistant', isApiErrorMessage: true, error, apiErrorStatus, message });
  }

  /** The transcript of a subagent, with its type in the file beside it if one is given. */
  subagent(id, agentType) {
    const file = `claude/project/${this.id}/subagents/agent-${id}.jsonl`;
    const child = new Claude(this.team, this.cwd, { id: this.id, file, isSidechain: true });
    if (agentType) fs.writeFileSync(child.file.replace('.jsonl', '.meta.json'), JSON.stringify({ agentType }));
    return child;
  }
}

class Codex extends Script {
  constructor(team, folder, { id = randomUUID(), model = 'small', ...meta } = {}) {
    super(team, `codex/2026/03/02/rollout-${id}.jsonl`, folder);
    this.id = id;
    this.line({ type: 'session_meta', payload: { id, cwd: this.cwd, source: 'exec', ...meta } });
    this.line({ type: 'turn_context', payload: { cwd: this.cwd, model } });
  }

  event(type, fields) {
    return this.line({ type: 'event_msg', payload: { type, ...fields } });
  }

  prompt(message) {
    return this.event('task_started').event('user_message', { message });
  }

  call(type, fields, output) {
    const call_id = randomUUID();
    this.line({ type: 'response_item', payload: { type, call_id, ...fields } });
    return this.line({ type: 'response_item', payload: { type: `${type}_output`, call_id, output } });
  }

  shell(cmd, { code = 0, printed = '' } = {}) {
    const output = `Wall time: 0.1 seconds\nProcess exited with code ${code}\nOutput:\n${printed}`;
    return this.call('function_call', { name: 'exec_command', arguments: JSON.stringify({ cmd }) }, output);
  }

  patch(body, output = JSON.stringify({ output: 'Success.', metadata: { exit_code: 0 } })) {
    return this.call(
      'custom_tool_call',
      { name: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch` },
      output,
    );
  }

  /** A script that calls tools. Each item is the end of one of its commands or patches. */
  script(input, ...items) {
    const call_id = randomUUID();
    this.line({ type: 'response_item', payload: { type: 'custom_tool_call', name: 'exec', call_id, input } });
    for (const item of items) this.event('item_completed', { item: { id: `exec-${randomUUID()}`, ...item } });
    const output = [{ type: 'input_text', text: 'Script completed\nWall time 0.1 seconds\nOutput:\n' }];
    return this.line({ type: 'response_item', payload: { type: 'custom_tool_call_output', call_id, output } });
  }

  /** A command that a script runs. */
  exec(cmd, { code = 0, printed = '', folder = '.' } = {}) {
    return this.script(`text(await tools.exec_command(${JSON.stringify({ cmd })}));`, {
      type: 'CommandExecution',
      command: ['/bin/zsh', '-lc', cmd],
      cwd: pathToFileURL(path.resolve(this.cwd, folder)).href,
      status: code === 0 ? 'completed' : 'failed',
      exit_code: code,
      aggregated_output: printed,
    });
  }

  /** A file that a script adds. It is written too. */
  add(name, content) {
    this.team.write({ [name]: content });
    const changes = { [this.team.path(name)]: { type: 'add', content } };
    return this.script('text(await tools.apply_patch(patch));', { type: 'FileChange', status: 'completed', changes });
  }

  /** `total` and `last` are input, cached input, output and cache writes. */
  tokens(total, last) {
    const usage = (row) =>
      row && {
        input_tokens: row[0],
        cached_input_tokens: row[1],
        output_tokens: row[2],
        cache_write_input_tokens: row[3],
      };
    return this.event('token_count', {
      info: total && { total_token_usage: usage(total), last_token_usage: usage(last) },
    });
  }

  done(last_agent_message = 'Done.') {
    return this.event('task_complete', { last_agent_message });
  }

  fail(codex_error_info) {
    return this.event('task_complete', { last_agent_message: null, error: { message: 'No.', codex_error_info } });
  }
}

/** A team whose agents are scripts, with their transcripts in a folder beside the root. */
export class LoggedTeam extends Scenario {
  constructor(files = {}, logs = {}) {
    super(files);
    this.logs = path.join(this.outside, 'logs');
    fs.mkdirSync(this.logs);
    this.configure(logs);
  }

  configure(logs, rest = {}) {
    return this.write({ 'a7sus4.yaml': stringify({ logs: { paths: '../logs', ...logs }, ...rest }) }).restart();
  }

  claude(folder, options) {
    return new Claude(this, folder, options);
  }

  codex(folder, options) {
    return new Codex(this, folder, options);
  }

  /** What `runs --json` gives, from a program that has just started. */
  async runs(since = '1d') {
    const { workspace } = new Engine(this.place, loadConfig(this.place));
    await workspace.refresh({ scan: 'names' });
    return runsOf(workspace, this.now() - parseDuration(since), this.now());
  }

  /** What `audit --record` does. */
  async auditAndRecord() {
    const store = Store.open(this.place);
    try {
      await recordOnce(new Engine(this.place, loadConfig(this.place)), store, this.now());
    } finally {
      store.close();
    }
  }

  async outcomes() {
    return (await this.runs()).launches.map(({ outcome }) => outcome);
  }

  /** The team's findings with this code, in one audit. */
  async findings(code) {
    return (await this.audit()).findings.filter((finding) => finding.code === code);
  }
}
