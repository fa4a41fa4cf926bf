name: handoff
description: Briefs that move from an inbox to done or an archive, with replies in an outbox.
shortIds: true
briefs:
  - path: handoff/{inbox,done,archive}/<id>.blocked.md
    status: blocked
  - path: handoff/{done,archive}/{<id>/task,<id>.in-progress,<id>}.md
    archived: true
  - path: handoff/inbox/<id>.in-progress.md
    status: in progress
  - handoff/inbox/{<id>,<id>/task}.md
replies:
  - handoff/outbox/<id>-{reply,report}.md
  - handoff/{done,archive}/{,*/}<id>-{reply,report}.md
  - handoff/{done,archive,inbox,outbox}/<id>/{report,reply}.md
claim: move
detect: handoff/inbox
paperwork: handoff/**
