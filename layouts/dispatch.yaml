name: dispatch
description: The native protocol, with an inbox for each agent, an archive, replies and done records.
briefs:
  - dispatch/inbox/{<to>/,}<id>.md
  - path: dispatch/archive/**/<id>.md
    archived: true
replies: dispatch/outbox/**/<id>.md
records: dispatch/done/<id>.json
fields:
  id: id
claim: record
signals: [archive, outbox, done]
pathsStartAtRoot: true
belowFloor: refuse
detect: dispatch/{inbox,archive,outbox,done}
paperwork: dispatch/{inbox,archive,outbox,done}/**
