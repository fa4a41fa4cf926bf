name: ralph
description: The stories of the current run of a Ralph loop.
briefs:
  - path: '{scripts/ralph/,ralph/,.ralph/,}prd.json'
    under: userStories
    id: [<branchName>/<id>, <id>] # Each run starts again at US-001.
    fields:
      status: [passes, status]
      body: [description, acceptanceCriteria]
  - path: .ralph/{,@}fix_plan.md
    tasks: '*'
    details: true
    id: fix_plan/<slug>
statuses:
  finished: 'true'
  notStarted: 'false'
prose: false
expectsWork: true
paperwork:
  - '{scripts/ralph,ralph}/{archive/**,*.json,*.txt}'
  - '{scripts/ralph/,ralph/,}{archive/*/{prd.json,progress.txt},.last-branch}'
  - '{.ralph/**,prd.json,progress.txt,tasks/prd-*.md}'
statements:
  log: progress.txt
