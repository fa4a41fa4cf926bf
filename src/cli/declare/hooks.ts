import type { Declare } from '../options.js';

export function declareHooks(command: Declare): void {
  // Declared for its help: main.ts runs the hook without loading any of this.
  command(
    'hook [payload]',
    "store one payload from an agent CLI's hook, given on stdin or as the last argument",
    () => import('../hook.js').then(({ hook }) => ({ run: () => hook(process.argv.slice(3)) })),
    { reports: false },
  )
    .option('--unit <id>', 'the unit that the agent is working on')
    .option('--agent <name>', 'the agent, if the unit is not known')
    .addHelpText(
      'after',
      '\nA7_UNIT, A7_AGENT, A7_ROOT and A7_HOME serve for the flags. With no root, the team is looked for\nat and above the working folder. It prints nothing, and always exits 0.',
    );

  command(
    'doctor [dir]',
    'check the configuration, layout, hooks, Procfile, watches, store and monitor',
    () => import('../commands/doctor.js'),
  );
}
