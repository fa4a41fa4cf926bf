name: conductor
description: The tasks in the plan of each Conductor track, archived or not.
id: <track>/<slug>
briefs:
  - path: conductor/{tracks,archive}/<track>/plan.md
    tasks: 'Task(?: \d+(?:\.\d+)*)?'
    details: true
detect: conductor/tracks
expectsWork: true
paperwork: ['conductor/{tracks,archive}/**', 'conductor/{tracks.md,setup_state.json}']
statements:
  fields: commits
