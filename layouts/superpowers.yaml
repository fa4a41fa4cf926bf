name: superpowers
description: The tasks of each superpowers plan.
id: <name>/<task>
briefs:
  - path: docs/{superpowers/,}plans/<name>.md
    headings: 'Task (?<task>[a-z]?\d+[a-z]?(?:\.\d+)*)'
detect: docs/superpowers/plans
expectsWork: true
paperwork: ['docs/{superpowers,plans}/**', .superpowers/**]
