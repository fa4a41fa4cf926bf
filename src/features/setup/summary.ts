import { IDENTITY, type Place } from '../../config/places.js';
import { count } from '../../util/words.js';
import { section, type Block, type Inline } from '../../report/blocks.js';
import type { FileChange } from './changes.js';
import { shellLine } from '../../util/shell-quote.js';
import { type Invocation } from '../../workspace/invocation.js';
import { shortPath } from '../../workspace/paths.js';
import type { SetupPlan, Survey } from './plan.js';

function actionText(action: FileChange['action'], dryRun: boolean): Inline {
  if (action === 'keep') return { text: 'kept', tone: 'faint' };
  if (action === 'skip') return { text: 'skipped', tone: 'warn' };
  const [planned, done] = action === 'create' ? ['would create', 'created'] : ['would add to', 'added to'];
  return { text: dryRun ? planned : done, tone: 'good' };
}

function layoutsText({ root }: Place, { source, layouts }: Survey): string {
  const listed = layouts.map(({ name, units }) => `${name} (${count(units, 'unit')})`).join(', ');
  if (source === 'new')
    return `No layout fits ${root}, so it gets the native one, dispatch: a brief goes in dispatch/inbox/AGENT/ID.md. If the team already keeps its work in another way, describe that under "layouts" in a7sus4.yaml.`;
  return `${source === 'detected' ? 'Found' : 'Configured'} in ${root}: ${listed}.`;
}

/** What `init` found and did, for a person. */
export function setupSummary(
  place: Place,
  found: Survey,
  plan: SetupPlan,
  { argv }: Invocation,
  instructions: string[],
  dryRun: boolean,
): Block[] {
  const command = (...words: string[]): Inline => ({ code: shellLine([...argv, ...words, ...plan.flags]) });
  const isUnchanged = plan.changes.every(({ action }) => action === 'keep');
  const next = section("Next, from the team's root", {
    list: [
      { text: ['Audit once: ', command('audit')] },
      { text: ['Keep watching: overmind start, nf start, or ', command('watch')] },
      { text: ["Add the agents' stop hooks: ", command('init', '--hooks')] },
      { text: ['Have them refuse a false claim, too: ', command('init', '--hooks', '--gate')] },
      { text: `Talk to the auditor: start a coding agent in ${shortPath(place.root, `${place.home}/${IDENTITY}`)}/` },
    ],
  });
  return [
    { paragraph: layoutsText(place, found) },
    {
      columns: ['File', dryRun ? 'Plan' : 'Result', 'For'],
      rows: plan.changes.map(({ file, action, purpose }) => [
        shortPath(place.root, file),
        actionText(action, dryRun),
        purpose,
      ]),
    },
    ...section('Notes', { list: plan.notes.map((text) => ({ text })) }),
    ...section('To paste into CLAUDE.md or AGENTS.md', { preformatted: instructions }),
    ...(dryRun || isUnchanged
      ? [
          {
            paragraph: dryRun
              ? 'This was a dry run: nothing was written.'
              : 'It was set up already: nothing was written.',
          },
        ]
      : next),
  ];
}
