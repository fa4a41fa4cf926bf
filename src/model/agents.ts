import { fold } from '../util/words.js';
import type { Assessment } from './report.js';

type Addressed = Pick<Assessment, 'agent' | 'otherAgents'>;

/** Everyone that a unit is addressed to. */
export const agentsOf = ({ agent, otherAgents = [] }: Addressed): string[] =>
  agent === null ? [] : [agent, ...otherAgents];

export const isAddressedTo = (unit: Addressed, name: string): boolean =>
  agentsOf(unit).some((agent) => fold(agent) === fold(name));
