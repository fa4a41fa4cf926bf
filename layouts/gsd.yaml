name: gsd
description: The plans of a GSD project, each claimed by the summary beside it.
id: <folder>/<number>
briefs:
  - path: .planning/{,workstreams/*/}{phases,quick,milestones/*-phases}/<folder>/<number>-PLAN.md
    started: false
  - path: .planning/{,workstreams/*/}{phases,quick,milestones/*-phases}/<folder>/PLAN.md
    id: <folder>
    started: false
  - path: .planning/{,workstreams/*/}{phases,quick,milestones/*-phases}/<folder>/{<prefix>-,plans/}PLAN-<nth>{-*,}.md
    id: &numbered [<folder>/<prefix>-<nth>, <folder>/<nth>]
    where: { nth: /^\d/, autonomous: '*' } # A summary may be named after its plan, but has no such key.
    started: false
records:
  - path: .planning/{,workstreams/*/}{phases,quick,milestones/*-phases}/<folder>/{<prefix>-,plans/}{PLAN-<nth>{-*,}-SUMMARY,SUMMARY-<nth>{-*,}}.md
    id: *numbered
    where: { nth: /^\d/ }
  - .planning/{,workstreams/*/}{phases,quick,milestones/*-phases}/<folder>/<number>-SUMMARY.md
  - path: .planning/{,workstreams/*/}{phases,quick,milestones/*-phases}/<folder>/SUMMARY.md
    id: <folder>
fields:
  title: body.objective
  artifacts: must_haves.artifacts # `files_modified` is only a forecast.
  wave: [] # A plan's wave is its order within one phase.
statuses:
  started: [checkpoint, checkpoint-pending, paused, awaiting-checkpoint]
  failure: [incomplete]
prose: false
orphans: false # A phase may have a summary of its own.
detect: .planning/phases
expectsWork: true
guessedPaths: true # A planner names the files before anybody has worked on them.
paperwork: .planning/**
