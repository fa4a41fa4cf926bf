export const CAUSES = ['execution', 'spec', 'boundary', 'systemic', 'infrastructure'] as const;
export type Cause = (typeof CAUSES)[number];

export const ACTION_OF = { 'team-status': 'fix-now', wiki: 'team-review', 'work-log': 'none' } as const;
export type Channel = keyof typeof ACTION_OF;

/** What a finding does to its unit: decides a verdict, explains a state, or neither. */
export type Effect = 'fail' | 'anomaly' | 'deviation' | 'state' | 'none';

export interface CodeMeta {
  effect: Effect;
  cause: Cause;
  channel: Channel;
  /** One sentence, shown in the reference and at the head of a wiki page. */
  summary: string;
}

const code = (effect: Effect, cause: Cause, channel: Channel, summary: string): CodeMeta => ({
  effect,
  cause,
  channel,
  summary,
});

// prettier-ignore
export const UNIT_CODES = {
  'artifact-missing': code('fail', 'execution', 'team-status', 'Finished was claimed, and a deliverable or a file listed in the done record is not there.'),
  'artifact-hollow': code('fail', 'execution', 'team-status', 'Finished was claimed, and a deliverable has no real content.'),
  'artifact-stale': code('fail', 'execution', 'team-status', 'Finished was claimed, and a deliverable is as it was before the dispatch.'),
  'spec-inconsistent': code('anomaly', 'spec', 'wiki', 'The brief contradicts itself, or gives a value that means nothing.'),
  'spec-incomplete': code('anomaly', 'spec', 'wiki', 'The brief is empty, or was sent with placeholders unfilled.'),
  'declared-no-op': code('anomaly', 'spec', 'wiki', 'The agent gave a reason why nothing had to change.'),
  'boundary-unclear': code('anomaly', 'boundary', 'wiki', 'Two agents were given the same artifact for overlapping periods.'),
  'self-validation': code('anomaly', 'boundary', 'wiki', 'An agent was asked to review its own work.'),
  'length-under': code('deviation', 'execution', 'work-log', 'A deliverable is shorter than the brief allows.'),
  'length-over': code('deviation', 'execution', 'work-log', 'A deliverable is longer than the brief allows.'),
  'section-missing': code('deviation', 'execution', 'work-log', 'A section that the brief requires is absent or has no body.'),
  'criteria-unchecked': code('deviation', 'execution', 'work-log', 'Finished was claimed with acceptance criteria unticked.'),
  'signal-missing': code('deviation', 'execution', 'work-log', 'The deliverables are sound, but another expected trace was not left.'),
  'hook-not-fired': code('deviation', 'infrastructure', 'team-status', 'The deliverables are sound, but nothing ever said that the work was finished.'),
  stalled: code('state', 'execution', 'team-status', 'Started work is past its deadline, or has gone quiet.'),
  'reported-failure': code('state', 'execution', 'team-status', 'The agent said that it failed or is blocked.'),
  'agent-error': code('state', 'infrastructure', 'team-status', "The agent's CLI reported an API error, and work has not resumed."),
  unreadable: code('state', 'infrastructure', 'team-status', 'A file that the audit needs cannot be read.'),
  'signal-floor': code('none', 'spec', 'work-log', 'The unit is expected to leave too few traces to be watched with confidence.'),
  'chain-break': code('none', 'infrastructure', 'team-status', 'The unit passed, and the agent named as next was never briefed.'),
  'unknown-recipient': code('none', 'spec', 'team-status', 'The brief is addressed to a name that is not among the configured agents.'),
  'wrong-role': code('none', 'boundary', 'wiki', "A step of a goal went to another role than the goal's plan names."),
};

// prettier-ignore
export const TEAM_CODES = {
  'orphan-signal': code('none', 'infrastructure', 'work-log', 'A reply or done record belongs to no brief.'),
  'team-idle': code('none', 'infrastructure', 'team-status', 'Work on a board is ready, nobody is working, and nothing is changing.'),
  streak: code('none', 'systemic', 'wiki', "An agent's or a wave's last three or more judged units share one fault."),
  'streak-broken': code('none', 'systemic', 'wiki', 'The latest unit ended such a run.'),
  'corrections-rising': code('none', 'systemic', 'wiki', 'More of the recent units correct earlier ones than chance explains.'),
  'retries-rising': code('none', 'systemic', 'wiki', 'More of the recent units needed another attempt than chance explains.'),
  'completions-thinning': code('none', 'systemic', 'wiki', 'Recent work is shorter than before, by more than chance explains.'),
  'skill-drift': code('none', 'systemic', 'wiki', "An agent's copy of a skill differs from the team's."),
  'skill-contract': code('none', 'spec', 'wiki', 'A SKILL.md breaks the Agent Skills standard, or links to a missing file.'),
  'scaffold-incomplete': code('none', 'spec', 'wiki', "An agent's folder has no instructions."),
  'wiki-inconsistent': code('none', 'spec', 'wiki', 'A link in the wiki leads nowhere.'),
  'prompt-growth': code('none', 'systemic', 'wiki', "An agent's instructions grew by over a quarter in seven days."),
  'stale-scratch': code('none', 'systemic', 'work-log', 'A scratch file that no brief names has been untouched for three days.'),
  'stale-lock': code('none', 'infrastructure', 'team-status', "A lock among the layout's files has outlived its owner."),
  'reopened-without-reason': code('none', 'boundary', 'team-status', 'A finished item was reopened with nothing added to say why.'),
  'foreign-write': code('none', 'boundary', 'team-status', 'An agent changed the body of an item addressed to another.'),
  'relaunch-loop': code('none', 'systemic', 'team-status', 'Three launches in a row on one unit changed nothing.'),
  'self-alert': code('none', 'infrastructure', 'team-status', 'The auditor itself is not working as it should.'),
};

export const CODES = { ...UNIT_CODES, ...TEAM_CODES };
export type Code = keyof typeof CODES;
