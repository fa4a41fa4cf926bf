// Writes schemas/ from the built program's own checks: npm run build && node scripts/write-schemas.js
import fs from 'node:fs';
import { jsonSchemas } from '../dist/features/json-schemas.js';
import { studioJsonSchema } from '../dist/studio/settings.js';

for (const [name, schema] of Object.entries({ ...jsonSchemas(), studio: studioJsonSchema() })) {
  fs.writeFileSync(
    new URL(`../schemas/${name}.schema.json`, import.meta.url),
    `${JSON.stringify(schema, undefined, 2)}\n`,
  );
}
