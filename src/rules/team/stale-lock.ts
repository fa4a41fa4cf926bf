import { formatDuration, formatTime } from '../../util/time.js';
import { defineRule } from '../rule.js';

const PACKAGE_LOCK =
  /(^|\/)\.?(yarn|bun|deno|cargo|gemfile|gems|podfile|manifest|pipfile|poetry|pdm|uv|pixi|conda|conan|composer|flake|devbox|devenv|mise|mix|rebar|pubspec|chart|requirements(-dev)?|renv|shard|paket|gopkg|glide|berksfile|brewfile|nimble|spack|buf|dvc|skills?|stack\.yaml|module\.bazel)\.lock$/i;
/** A lock holds an owner's name at most. Anything longer pins versions. */
const MOST_BYTES = 1024;

export default defineRule({
  code: 'stale-lock',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: "A lock among the layout's files has outlived its owner.",
  proposal: 'Have each lock name its process, so that a dead one can be taken over.',
  notes:
    "A `*.lock` file counts once it is older than `stallAfter`. Package managers' lock files, and any over 1 KiB, are left out.",
  check: {
    locks: ({ files, stallAfter, now }) =>
      files
        .filter(({ path, size, dueAt }) => dueAt < now && size <= MOST_BYTES && !PACKAGE_LOCK.test(path))
        .map(({ path, mtime, dueAt }) => ({
          since: dueAt,
          subject: path,
          details: [formatTime(mtime)],
          message: `${path} has been there unchanged since ${formatTime(mtime)}, for over ${formatDuration(stallAfter)}.`,
          recommendation: 'See whether its owner is still running. If not, remove it: whoever honours it is waiting.',
          evidence: [
            {
              path,
              expected: `released within ${formatDuration(stallAfter)}`,
              observed: `held since ${formatTime(mtime)}`,
            },
          ],
        })),
  },
});
