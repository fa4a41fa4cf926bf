import type { Team } from './team.js';

export function noLayoutAdvice({ place, chosen }: Team): string {
  return `No layout fits ${place.root}. Looked for ${chosen.layouts.map(({ name }) => name).join(', ')}.`;
}
