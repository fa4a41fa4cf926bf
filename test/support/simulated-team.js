const DAY = 86_400_000;
export const NOW = Date.parse('2026-03-02T09:00:00Z');

/** Numbers from 0 to 1, the same for the same seed: a Weyl sequence through MurmurHash3's finaliser. */
function randomOf(seed) {
  const mix = (value) => {
    value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
    return (value ^ (value >>> 16)) >>> 0;
  };
  let state = mix(seed);
  return () => (mix((state = (state + 0x9e3779b9) | 0)) + 0.5) / 2 ** 32;
}

/** A team's shape, drawn evenly: its pace, its number of agents, and its usual rates. */
export function anyTeam(seed, { leastRecent = 10 } = {}) {
  const random = randomOf(-seed);
  const between = (least, most) => least + random() * (most - least);
  return {
    recent: Math.floor(between(leastRecent, 151)),
    agents: Math.floor(between(1, 9)),
    retryRate: between(0.02, 0.25),
    correctionRate: between(0.02, 0.25),
  };
}

/** Five weeks of ended work at an even pace, oldest first. The factors apply to the last seven days. */
export function simulate(seed, shape) {
  const { recent = 30, agents = 3, retryRate = 0.1, correctionRate = 0.1, daySpread = 0 } = shape;
  const { retryFactor = 1, correctionFactor = 1, sizeFactor = 1 } = shape;
  const random = randomOf(seed);
  const logNormal = (spread) =>
    Math.exp(spread * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random()));
  const usualSize = Array.from({ length: agents }, () => 3000 * logNormal(0.7));
  const luck = Array.from({ length: 35 }, () => logNormal(daySpread));
  return Array.from({ length: recent * 5 }, (_, index) => {
    const isRecent = index < recent;
    const daysAgo = isRecent ? random() * 7 : 7 + random() * 28;
    const agent = Math.floor(random() * agents);
    const happens = (rate, factor) => random() < rate * luck[Math.floor(daysAgo)] * (isRecent ? factor : 1);
    const size = () => Math.round(usualSize[agent] * logNormal(0.6) * (isRecent ? sizeFactor : 1));
    return {
      at: NOW - Math.floor(daysAgo * DAY),
      isFileTime: true,
      agent: `agent ${agent}`,
      wave: `wave ${Math.floor(daysAgo / 5)}`,
      outcome: 'PASS',
      retried: happens(retryRate, retryFactor),
      corrects: happens(correctionRate, correctionFactor),
      replyBytes: size(),
      artifactBytes: size(),
    };
  }).sort((a, b) => a.at - b.at);
}
