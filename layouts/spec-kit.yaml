name: spec-kit
description: The task lines of each spec-kit feature.
id: <feature>/<task>
briefs:
  - path: specs/<feature>/tasks.md
    tasks: T\d+[a-z]?
claim: status
expectsWork: true
paperwork: [specs/**, .specify/**]
