name: feature-list
description: The features in feature_list.json.
briefs:
  - path: feature_list.json
    under: [features, '[]']
    id: [<id>, <n>]
fields:
  title: [title, name, description]
  status: [passes, status]
  body: [description, steps, acceptance, acceptance_criteria]
statuses:
  finished: ['true', passing, passed]
  notStarted: ['false', failing, not started]
prose: false # The steps say how to try a feature, not which files to write.
expectsWork: true
paperwork: [feature_list.json, '{claude-,}progress.{txt,md}', progress/**]
