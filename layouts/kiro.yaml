name: kiro
description: The numbered tasks of each Kiro spec.
id: <spec>/<task>
briefs:
  - path: .kiro/specs/<spec...>/tasks.md
    tasks: \d+[a-z]?(?:\.\d+[a-z]?)*
    details: true
statuses:
  started: '[-]'
  notStarted: '[~]' # Queued.
detect: .kiro/specs
expectsWork: true
paperwork: .kiro/**
