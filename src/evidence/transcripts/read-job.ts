import { yieldIfBusy } from '../../util/yield.js';
import { causeOf, isGone } from '../../util/errors.js';
import { PathMapper } from './path-mapper.js';
import type { TranscriptFile } from './list-files.js';
import { readTranscript, type Transcript } from './transcript.js';

/** Settings shared by all read jobs. Like a job and its result, they can be sent to a worker thread. */
export interface ReadSettings {
  root: string;
  roots: readonly string[];
  readOnly: readonly string[];
  basis: string;
  /** Whether to log each session's steps. Such a transcript is not for the store. */
  withSteps?: boolean;
}

export interface ReadJob {
  source: TranscriptFile;
  known?: Transcript;
}

/** With neither a transcript nor a cause, the file has gone. */
export interface ReadResult {
  path: string;
  bytesRead: number;
  transcript?: Transcript;
  cause?: string;
}

export type JobReader = (job: ReadJob) => Promise<ReadResult>;

/** `onChunk` may throw, to stop the reading. */
export function jobReader({ root, roots, ...options }: ReadSettings, onChunk?: () => void): JobReader {
  const pathMapper = new PathMapper(root, roots);
  return async ({ source, known }) => {
    const result: ReadResult = { path: source.path, bytesRead: 0 };
    const count = (bytes: number): void => {
      result.bytesRead += bytes;
      onChunk?.();
    };
    try {
      result.transcript = await readTranscript(source, known, { ...options, pathMapper, onChunk: count });
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      if (!isGone(error)) result.cause = causeOf(error);
    }
    await yieldIfBusy();
    return result;
  };
}
