// How a team of each layout hands out work and says that it is finished. Each step is a generator that yields its pauses.

const briefText = (keys) =>
  `---\n${Object.entries(keys)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join('')}---\n\nReconcile the ledger, round ${keys.attempt ?? 1}.\n`;

const replyText = ({ attempt }, blocked) =>
  blocked ? `Blocked: ledger ${attempt} is locked.\n` : `The ledger balances, and round ${attempt} found no gap.\n`;

export const PROTOCOLS = {
  dispatch: {
    *handOut(agent, keys) {
      const inbox = `dispatch/inbox/${agent.name}/${agent.id}.md`;
      if (agent.briefAt) yield* agent.moveBrief(inbox);
      agent.briefAt = inbox;
      yield* agent.save(inbox, briefText(keys));
    },
    *start() {},
    signals: (agent) => [
      agent.save(`dispatch/outbox/${agent.id}.md`, replyText(agent)),
      agent.moveBrief(`dispatch/archive/${agent.id}.md`),
    ],
    claim: (agent, blocked) =>
      agent.save(
        `dispatch/done/${agent.id}.json`,
        JSON.stringify({ status: blocked ? 'blocked' : 'done', attempt: agent.attempt }),
      ),
    fileAway: (agent) => agent.moveBrief(`dispatch/archive/2026-03/${agent.id}.md`),
  },

  board: {
    *handOut(agent, keys) {
      agent.briefAt ??= `board/${agent.id}.md`;
      agent.keys = keys;
      yield* agent.save(agent.briefAt, briefText({ status: 'todo', ...keys }));
    },
    start: (agent) => agent.save(agent.briefAt, briefText({ status: 'in progress', ...agent.keys })),
    signals: () => [],
    claim: (agent, blocked) =>
      agent.save(agent.briefAt, briefText({ status: blocked ? 'blocked' : 'done', ...agent.keys })),
    fileAway: (agent) => agent.moveBrief(`board/finished/${agent.id}.md`),
  },

  council: {
    handOut: (agent, keys) => agent.save(`agent-council/${agent.id}-briefing.md`, briefText(keys)),
    *start() {},
    signals: () => [],
    claim: (agent, blocked) => agent.save(`agent-council/${agent.id}-answer.md`, replyText(agent, blocked)),
    *fileAway() {},
  },

  handoff: {
    *handOut(agent, keys) {
      const inbox = `handoff/inbox/${agent.id}.md`;
      if (agent.briefAt) yield* agent.moveBrief(inbox);
      agent.briefAt = inbox;
      yield* agent.save(inbox, briefText(keys));
    },
    start: (agent) => agent.moveBrief(`handoff/inbox/${agent.id}.in-progress.md`),
    signals: (agent) => [agent.save(`handoff/outbox/${agent.id}-reply.md`, replyText(agent))],
    claim: (agent, blocked) =>
      agent.moveBrief(blocked ? `handoff/inbox/${agent.id}.blocked.md` : `handoff/done/${agent.id}.md`),
    fileAway: (agent) => agent.moveBrief(`handoff/archive/${agent.id}.md`),
  },
};
