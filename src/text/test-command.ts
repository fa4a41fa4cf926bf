import { wordSet } from '../util/words.js';

/** What only chooses the environment that a runner starts in. */
const WRAPPER =
  /^(?:(?:(?:CI|NO_COLOR|FORCE_COLOR)=\S*|env|time|nice|npx(?: --no-install| -y| --yes)?|bunx|timeout \d+[smh]?|(?:uv|poetry|pipenv|pdm) run|(?:bundle|pnpm|npm) exec|(?:\S*\/)?python[\d.]* -m) )*(?:(?:\.\/)?(?:node_modules\/\.bin|\.?venv\/bin|vendor\/bin)\/)?/;

/** Each gives the runner's name in its groups, and takes in the arguments that still mean "everything". */
const RUNNERS = [
  /^(npm|pnpm|yarn|bun|mise)(?: -s| --silent)?(?: run)?( test(?::ci|:all)?)(?= |$)/,
  /^(make|just|task|rake|deno|dotnet|mix|swift|cargo|mvn|gradle|\.\/mvnw|\.\/gradlew)(?: -q)?( test)(?= |$)/,
  /^(go test)(?=.* \.\/\.\.\.(?: |$))/,
  /^(node --test|pytest|jest|mocha|rspec|phpunit)(?= |$)/,
  /^(vitest)(?: run)?(?= |$)/,
  /^(unittest)(?: discover)?(?= |$)/,
];

/** Arguments that neither select tests nor change what makes one fail. */
const NEUTRAL = wordSet(`
  -- . ./... test test/ tests tests/ -q -qq -v -vv -x -s -ra -rA --quiet --verbose --silent --run --ci --bail --runInBand
  --no-color --no-header --no-coverage --no-fail-fast --watch=false --watchAll=false --workspace --all --locked -count=1`);
const FORMAT = /^--(?:tb|reporter|test-reporter|colou?r|maxfail)=/;

/**
 * The runner's usual name, such as `npm test`, if these words run a project's whole test suite.
 * Undefined for any other command, and for one that selects some tests.
 */
export function wholeSuiteRunBy(words: readonly string[]): string | undefined {
  const line = words.join(' ').replace(WRAPPER, '');
  for (const runner of RUNNERS) {
    const [matched, ...name] = runner.exec(line) ?? [];
    if (matched === undefined) continue;
    const args = line.slice(matched.length).split(' ').filter(Boolean);
    return args.every((arg) => NEUTRAL.has(arg) || FORMAT.test(arg)) ? name.join('') : undefined;
  }
  return undefined;
}
