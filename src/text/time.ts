export { parseDuration } from './time/duration.js';
export { parseTime } from './time/instant.js';
