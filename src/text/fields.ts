export { parseJson } from './fields/json.js';
export { describeRepeat, repeatAt, repeatsIn } from './fields/repeated-keys.js';
export { parseYaml } from './fields/yaml.js';
export type { Fields, Parsed } from './parsed.js';
