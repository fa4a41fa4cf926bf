import { shellLine, shellWord } from '../../util/shell-quote.js';

export const configText = (layouts: readonly string[], testCommand?: readonly string[]): string => `\
# A7sus4's settings. All are optional, and a running monitor applies a change at once.

# Where the team keeps its files. Without this line, whatever fits is detected on each run.
layouts: [${layouts.join(', ')}]

# agents: [lead, writer] # who may be sent a brief; anyone, if left out
# grace: 30s # how long after "done" the files may still arrive
# stallAfter: 1h # how long started work with no deadline may stay unchanged
# signalFloor: 2 # how many traces a unit must be expected to leave to be watched live

# Run the tests on a copy of each unit's work, in \`gate\`, \`watch\` and \`audit --verify\`.${testCommand ? '' : ' Put your own command here.'}
# verify:
#   test:
#     command: [${(testCommand ?? ['./run-tests.sh']).join(', ')}] # no shell
#     timeout: 10m

# Be told once of each thing that needs fixing now.
# notify:
#   command: [./page-me.sh] # is given one JSON object on standard input
#   webhook: https://example.com/hook # is sent the same, with a text that Slack can show
`;

/** The script that the skill runs commands with. It holds the paths, so the skill is the same in every team. */
export const launcherText = (toRoot: string, program: readonly string[], flags: readonly string[]): string => `\
#!/bin/sh
# Runs the auditor on its team, from any folder. If a7sus4 moves, delete this file and run \`a7sus4 init\` again.
CDPATH= cd "$(dirname "$0")" && cd -P ${shellWord(toRoot)} || exit 2
exec ${[shellLine(program), '"$@"', shellLine(flags)].join(' ').trim()}
`;
