name: routed
description: Messages whose file names carry the time, repository, recipient, type and task.
id: <repo>/<task>
briefs: '{,agent-council/**/,{,*/}{inbox,outbox}/**/}<dispatched>__<repo>__<to>__{briefing,task}__<task>.md'
replies: '{,agent-council/**/,{,*/}{inbox,outbox}/**/}<finishedAt>__<repo>__<to>__answer__<task>.md'
claim: reply
attempts: files
