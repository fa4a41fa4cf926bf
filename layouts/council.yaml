name: council
description: One briefing and one answer for each agent, both overwritten by the next question.
id: <to>
briefs: '{,agent-council/}<to>-briefing.md'
replies: '{,agent-council/}<to>-answer.md'
claim: reply
attempts: slot
