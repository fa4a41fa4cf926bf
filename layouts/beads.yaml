name: beads
description: The issues that Beads exports to its JSON Lines file.
briefs:
  - path: .beads/issues.jsonl
    id: <id>
fields:
  to: assignee
  body: [description, design, acceptance_criteria]
  reason: close_reason
  finishedAt: closed_at
statuses:
  withdrawn: tombstone
  started: hooked
  notStarted: [blocked, deferred, pinned] # A blocked issue waits for another.
withdrawn:
  close_reason:
    - /^\W*((closed|closing|removed|marked)\W+(as\W+)?(an? )?)?(dup(e|licate)?|obsolete)(\s*([^\w\s-]|$)| -| issue\b)/
    - /^\W*((closed|closing)\W+(as\W+)?)?(superseded|won.?t.?(fix|do)|not planned|(cancell?ed|abandoned)(?! \w))\b/
    - /^[^.;:]{0,80}\b(dup(e|licate)? of|superseded by|no longer (needed|relevant))\b/
parents: { issue_type: [epic, milestone, molecule] }
prose: false # An issue describes a problem; the paths in it are not promises.
expectsWork: true
paperwork: .beads/**
statements:
  fields: close_reason
