# The monitor beside a sample team, which the studio runs. Set A7_ROOT for a real team instead: see docs/guides/setup.md.
a7sus4: exec node dist/bin/a7sus4.cjs watch "${A7_ROOT:-sample-team}" ${A7_ROOT:+--home "${A7_HOME:-$A7_ROOT}"} --stay-up --log text
studio: exec node dist/studio/main.js run "${A7_ROOT:-sample-team}" --stay-up
lead: exec node dist/demo/lead-process.js sample-team
