declare module 'jstat' {
  const jStat: {
    hypgeom: Record<'pdf' | 'cdf', (drawn: number, population: number, successes: number, draws: number) => number>;
    normal: { cdf: (x: number, mean: number, deviation: number) => number };
  };
  export default jStat;
}
