// The published form of a report: the model's, with each code one of the registry's.
import * as z from 'zod';
import { refusalSchema } from '../model/refusal.js';
import * as model from '../model/report.js';
import { CODES } from '../rules/registry.js';

export const findingSchema = model.findingSchema.extend({ code: z.enum(CODES) });
const findings = z.array(findingSchema);

export const assessmentSchema = model.assessmentSchema.extend({ findings });
export const revisionSchema = model.revisionSchema.extend({ findings });
export const reportSchema = model.reportSchema.extend({
  units: z.array(
    assessmentSchema.extend({
      revisions: z.array(revisionSchema).optional(),
      refusals: z.array(refusalSchema).optional(),
    }),
  ),
  findings,
});
