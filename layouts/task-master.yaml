name: task-master
description: The tasks of a Task Master project, under every tag.
briefs:
  - path: .taskmaster/tasks/tasks.json
    under: [<tag>.tasks, tasks] # Older versions have no tags.
    id: [<tag>/<id>, master/<id>]
  - path: tasks/tasks.json # Where older versions keep it.
    under: tasks
    where: { testStrategy: '*' }
    id: master/<id>
fields:
  body: [description, details]
statuses:
  started: review
  notStarted: deferred
checklist:
  field: subtasks
prose: false # The details are a sketch, written before the code was seen.
detect: .taskmaster/tasks
expectsWork: true
paperwork: [.taskmaster/**, 'tasks/{tasks.json,task_*}']
