export { parseJson } from './fields/json.js';
export { parseYaml } from './fields/yaml.js';
export type { Fields, Parsed } from './parsed.js';
