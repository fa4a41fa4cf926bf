name: agent-folders
description: A folder for each agent, holding its dispatch, its progress and its handoff.
briefs:
  - .agents/<id...>/DISPATCH.md
  - .agents/<id...>/original_prompt.md
  - path: .agents/<id...>/BRIEFING.md
    prose: false # The agent's own notes ask for nothing.
replies: .agents/<id...>/handoff.md
activity: .agents/<id...>/*
agent: <id>
claim: reply
attempts: headings
paperwork: .agents/**
