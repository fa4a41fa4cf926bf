name: backlog
description: The tasks of a Backlog.md project.
values:
  folder:
    file: backlog.config.yml
    key: backlog_directory
    default: '{backlog,.backlog}'
  terminal:
    file: [backlog.config.yml, '$folder/config.{yml,yaml}']
    key: statuses
    default: Done
briefs:
  - path: $folder/{tasks,completed}/<id>.md
    where: { status: '*' }
fields:
  id: id
  to: assignee
  finishedAt: updated_date
claim: status
statuses:
  terminal: $terminal
checklist:
  headings: [Acceptance Criteria]
  markers: ['AC:BEGIN', 'AC:END']
prose: false # A task describes a feature; the paths in it are not promises.
timezone: utc
detect: $folder/tasks
expectsWork: true
paperwork: [$folder/**, backlog.config.yml]
statements:
  headings:
    [
      Implementation Notes,
      Final Summary,
      Summary,
      Implementation Summary,
      Changes,
      Modified files,
      Files modified,
      Files changed,
      Solution,
    ]
  fields: modified_files
