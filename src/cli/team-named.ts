/** The root and the home as this run's arguments give them. The commands that it prints name the same. */
export const teamNamed: { root?: string; home?: string } = {};
