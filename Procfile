# The monitor beside a sample team. Set A7_ROOT to audit a real team instead: see docs/setup.md.
a7sus4: exec node dist/cli/main.js watch "${A7_ROOT:-sample-team}" ${A7_ROOT:+--home "${A7_HOME:-$A7_ROOT}"} --stay-up --log text
lead: exec node dist/demo/member.js lead sample-team
writer: exec node dist/demo/member.js writer sample-team
coder: exec node dist/demo/member.js coder sample-team
