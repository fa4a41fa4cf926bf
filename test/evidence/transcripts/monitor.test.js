import { expect, test } from 'vitest';
import { withKeys } from '../../support/files.js';
import { eventually } from '../../support/scratch.js';
import { LoggedTeam } from '../../support/transcripts.js';

/** A real monitor reads the real clock. */
class LiveTeam extends LoggedTeam {
  now() {
    return Date.now();
  }
}

test('a running monitor reports what transcripts come to show, and takes an error back once work resumes', async () => {
  const team = new LiveTeam({ 'board/T-1.md': withKeys({ to: 'lead', status: 'in progress' }) });
  team.configure({}, { rescan: '300ms', checks: { logs: { every: '1s' } } });
  const status = () => team.read('team-status/A7sus4.md');
  await team.watch();

  team.claude('agent-gm').prompt('Go.').bash('echo Hurry. >> ../board/T-1.md').say('Done.');
  team.codex('agent-lead').prompt('Work on T-1.').fail('server_overloaded');
  await eventually(() => expect(status()).toContain('foreign-write'));
  await eventually(() => expect(status()).toContain('agent-error'));

  team.codex('agent-lead').prompt('Work on T-1.').shell('ls');
  await eventually(() => expect(status()).not.toContain('agent-error'));
});
