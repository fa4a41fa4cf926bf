declare module 'jstat' {
  const jStat: {
    hypgeom: Record<'pdf' | 'cdf', (drawn: number, population: number, successes: number, draws: number) => number>;
    median: (values: number[]) => number;
    /** Equal values share the mean of their ranks. */
    rank: (values: number[]) => number[];
    sum: (values: number[]) => number;
    normal: { cdf: (x: number, mean: number, deviation: number) => number };
  };
  export default jStat;
}
