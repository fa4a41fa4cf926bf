// Writes schemas/ and the reference of findings from the built program: npm run build && node scripts/generate.js
import fs from 'node:fs';
import { findingsReference } from '../dist/features/findings-reference.js';
import { jsonSchemas } from '../dist/features/json-schemas.js';
import { studioJsonSchema } from '../dist/studio/settings.js';

for (const [name, schema] of Object.entries({ ...jsonSchemas(), studio: studioJsonSchema() })) {
  fs.writeFileSync(
    new URL(`../schemas/${name}.schema.json`, import.meta.url),
    `${JSON.stringify(schema, undefined, 2)}\n`,
  );
}
fs.writeFileSync(new URL('../docs/reference/findings.md', import.meta.url), findingsReference());
