// Writes schemas/ from the built program's own checks: npm run build && node scripts/write-schemas.js
import fs from 'node:fs';
import { jsonSchemas } from '../dist/config/json-schemas.js';

for (const [name, schema] of Object.entries(jsonSchemas())) {
  fs.writeFileSync(
    new URL(`../schemas/${name}.schema.json`, import.meta.url),
    `${JSON.stringify(schema, undefined, 2)}\n`,
  );
}
