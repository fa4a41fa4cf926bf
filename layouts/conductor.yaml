name: conductor
description: The tasks in the plan of each Conductor track, archived or not.
id: <track>/<slug>
briefs:
  - path: conductor/tracks/<track>/plan.md
    tasks: &task 'Task(?: \d+(?:\.\d+)*)?'
    orAnyBox: true
    details: true
  - path: conductor/archive/<track>/plan.md
    tasks: *task
    orAnyBox: true
    details: true
    archived: true # A task left at [~] here waits for nobody.
detect: conductor/tracks
expectsWork: true
paperwork: ['conductor/{tracks,archive,code_styleguides}/**', 'conductor/{*.md,setup_state.json}']
statements:
  fields: commits
