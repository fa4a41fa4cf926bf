import * as z from 'zod';
import { briefSchema, recordSchema } from '../layouts/file-schemas.js';
import { layoutSchema } from '../layouts/schema.js';
import { reportSchema } from '../report/schema.js';
import { configSchema } from '../config/schema.js';

/** Readers ignore what they do not know, and later versions add fields, so no object of a report is closed. */
const asInput = (title: string, schema: z.ZodType): object => ({ title, ...z.toJSONSchema(schema, { io: 'input' }) });

/** The published JSON Schemas, by the name of their file. */
export const jsonSchemas = (): Record<string, object> => ({
  config: asInput('a7sus4.yaml', configSchema),
  layout: asInput('An A7sus4 layout', layoutSchema),
  brief: asInput("A brief's front matter", briefSchema),
  'done-record': asInput('A done record', recordSchema),
  report: asInput('An A7sus4 report', reportSchema),
});
