import { problemsOf } from '../../model/problem.js';
import { outcomeOf, VERDICTS, type Verdict } from '../../model/verdict.js';
import { outcomeText, type Block } from '../../report/blocks.js';
import { decisionText } from '../../report/unit-page.js';
import { Refusal } from '../../util/errors.js';
import { foldKey } from '../../util/words.js';
import { withApp, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

function verdictOption(written: string): Verdict {
  const wanted = foldKey(written);
  const verdict = VERDICTS.find((one) =>
    [one, one.replace('PASS-with-', ''), one.replace('-silent-completion', '')].some(
      (name) => foldKey(name) === wanted,
    ),
  );
  if (!verdict) throw new Refusal(`--verdict: "${written}" is no verdict. Choose from ${VERDICTS.join(', ')}.`);
  return verdict;
}

/** `ack`, or with a verdict, `override`. */
export async function run(options: CommonOptions & { reason: string; verdict?: string }, name = ''): Promise<number> {
  const verdict = options.verdict === undefined ? undefined : verdictOption(options.verdict);
  const reason = options.reason.trim();
  if (reason === '') throw new Refusal('--reason is empty. Say why, for whoever reads the record later.');
  const { unit, findings } = await withApp(options, undefined, (app) => app.decide(name, { verdict, reason }));
  const onUnit: Block[] = unit
    ? [
        {
          paragraph: [
            `${unit.id}: `,
            outcomeText(outcomeOf(unit)),
            `. ${unit.decision ? decisionText(unit.decision) : ''}`,
          ],
        },
      ]
    : [];
  const onTeam = problemsOf({ findings }).map(({ subject, code }) => ({
    paragraph: `${subject}: ${code} is acknowledged.`,
  }));
  if (options.json) printJson(unit ?? { findings });
  else print([...onUnit, ...onTeam]);
  return 0;
}
