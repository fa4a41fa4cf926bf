name: board
description: Markdown items with a status, addressed to roles.
briefs:
  - path: board/**/<id>.md
    where: { status: '*' }
fields:
  id: id
  to: [to, assignee]
claim: status
checklist:
  headings: [Acceptance criteria, Acceptance, 驗收標準, 驗收條件, 验收标准, 验收条件, 受け入れ条件, 受け入れ基準]
idle: true
paperwork: board/**
statements:
  headings:
    [Result, Results, Outcome, Resolution, Implementation Notes, Final Summary, Changes, Files changed, 結果, 结果]
