import * as z from 'zod';
import { TREE_VARIABLE } from '../../util/process-tree.js';

const time = z.iso.datetime({ offset: true });

const worktreeSchema = z.object({
  /** The top of the root's checkout, the worktree's own top, and where the root's files are in the worktree. */
  top: z.string(),
  path: z.string(),
  root: z.string(),
  branch: z.string(),
  /** The branches that a new branch starts from. With none, it starts from the root's HEAD. */
  from: z.array(z.string()),
});
export type TaskWorktree = z.infer<typeof worktreeSchema>;

/** A launch to make. It is written before anything starts, and stays in `running/` until its end is handled. */
export const orderSchema = z.object({
  id: z.string().regex(/^[\w-]+$/),
  at: time,
  kind: z.enum(['board', 'council']),
  unit: z.string(),
  role: z.string(),
  brief: z.string(),
  /** How many tries before this one counted against the role's retries. */
  retries: z.int().min(0),
  command: z.array(z.string()).min(1),
  cwd: z.string(),
  env: z.record(z.string(), z.string()),
  /** The variable by which the agent's descendants are found. */
  treeVariable: z.string().regex(TREE_VARIABLE).optional(),
  worktree: worktreeSchema.optional(),
  timeoutMs: z.number(),
  /** A digest of the brief's body, and a stamp of each declared artifact, at the launch. */
  body: z.string(),
  artifacts: z.record(z.string(), z.string()),
});
export type Order = z.infer<typeof orderSchema>;

export type WorkRef = Pick<Order, 'kind' | 'unit'>;

export const exitSchema = z.object({
  /** The runner writes the first five. The studio infers `lost` and `orphaned` when the runner was killed. */
  how: z.enum(['exited', 'timed-out', 'stopped', 'not-started', 'no-worktree', 'lost', 'orphaned']),
  at: time,
  code: z.int().nullish(),
  signal: z.string().nullish(),
  error: z.string().optional(),
});
export type LaunchExit = z.infer<typeof exitSchema>;

/** Work that is to be launched again. */
export const retrySchema = z.object({
  unit: z.string(),
  brief: z.string(),
  why: z.string(),
  retries: z.int().min(0),
  notBefore: time,
});
export type Retry = z.infer<typeof retrySchema>;
