name: openspec
description: The tasks of each OpenSpec change, archived or not.
id: <change>/<task>
briefs:
  - path: openspec/changes/{archive/<year>-<month>-<day>-,}<change>/tasks.md
    tasks: ['\d+[a-z]?(?:\.\d+[a-z]?)*', '*']
    details: true
detect: openspec/changes
expectsWork: true
paperwork: openspec/**
statements:
  fields: commits
