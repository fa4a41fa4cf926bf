import { IDENTITY, type Place } from '../../config/places.js';
import { count } from '../../util/words.js';
import { section, type Block, type Inline } from '../../report/blocks.js';
import type { Change } from './changes.js';
import { shellLine } from '../../util/shell-quote.js';
import { type Invocation } from './invocation.js';
import { fromRoot, type Plan, type Survey } from './plan.js';

function actionText(action: Change['action'], dryRun: boolean): Inline {
  if (action === 'keep') return { text: 'kept', tone: 'faint' };
  if (action === 'skip') return { text: 'skipped', tone: 'warn' };
  const [planned, done] = action === 'create' ? ['would create', 'created'] : ['would add to', 'added to'];
  return { text: dryRun ? planned : done, tone: 'good' };
}

function opening({ root }: Place, { source, layouts }: Survey): string {
  const listed = layouts.map(({ name, units }) => `${name} (${count(units, 'unit')})`).join(', ');
  if (source === 'new')
    return `No layout fits ${root}, so it gets the native one, dispatch: a brief goes in dispatch/inbox/AGENT/ID.md. If the team already keeps its work in another way, describe that under "layouts" in a7sus4.yaml.`;
  return `${source === 'detected' ? 'Found' : 'Configured'} in ${root}: ${listed}.`;
}

/** What `init` found and did, for a person. */
export function setupStory(place: Place, found: Survey, plan: Plan, { argv }: Invocation, dryRun: boolean): Block[] {
  const command = (...words: string[]): Inline => ({ code: shellLine([...argv, ...words, ...plan.flags]) });
  const isIdle = plan.changes.every(({ action }) => action === 'keep');
  const next = section("Next, from the team's root", {
    list: [
      { text: ['Audit once: ', command('audit')] },
      { text: ['Keep watching: overmind start, nf start, or ', command('watch')] },
      { text: ["Let it hear the agents' stop hooks: ", command('init', '--hooks')] },
      { text: `Talk to the auditor: start a coding agent in ${fromRoot(place, `${place.home}/${IDENTITY}`)}/` },
    ],
  });
  return [
    { paragraph: opening(place, found) },
    {
      columns: ['File', dryRun ? 'Plan' : 'Result', 'For'],
      rows: plan.changes.map(({ file, action, purpose }) => [
        fromRoot(place, file),
        actionText(action, dryRun),
        purpose,
      ]),
    },
    ...section('Worth a look', { list: plan.notes.map((text) => ({ text })) }),
    ...(dryRun || isIdle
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
