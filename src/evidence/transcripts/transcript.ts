import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { basename } from 'node:path';
import { readSmallText } from '../../util/file-contents.js';
import { readClaudeLine } from './claude.js';
import { readCodexLine } from './codex.js';
import type { PathMapper } from './path-mapper.js';
import { readLaunchLine } from './launch-log.js';
import { readLines } from './lines.js';
import { newSession, type ParsedSession } from './session.js';
import type { TranscriptFile } from './list-files.js';
import { SessionBuilder } from './session-builder.js';
import { nameOf, parseFields } from './json-values.js';

/** A transcript as far as it has been read. */
export interface Transcript {
  /** The file's stamp when it was read. */
  version: string;
  /** A digest of the settings that it was read under. */
  basis: string;
  offset: number;
  /** The whole lines before `offset`. */
  lines: number;
  /** A digest of the first bytes and of those before `offset`, which differs once the file is cut or replaced. */
  seal: string;
  session: ParsedSession;
}

interface ReadOptions {
  pathMapper: PathMapper;
  readOnly: readonly string[];
  basis: string;
  withSteps?: boolean;
  onChunk: (bytes: number) => void;
}

const CHECKSUM_BYTES = 1024;
const SUBAGENT = /(?:^|\/)([^/]+)\/subagents\/(?:.+\/)?agent-[^/]+\.jsonl$/;

function checksumOf(file: number, offset: number): string {
  const hash = createHash('sha1');
  const length = Math.min(offset, CHECKSUM_BYTES);
  for (const position of length > 0 ? [0, offset - length] : []) {
    const buffer = Buffer.alloc(length);
    hash.update(buffer.subarray(0, fs.readSync(file, buffer, 0, length, position)));
  }
  return hash.digest('base64url');
}

/** Claude Code keeps a subagent's type in a small file beside its transcript. */
function typeBeside(path: string): string | undefined {
  const sidecar = readSmallText(path.replace(/\.jsonl$/, '.meta.json'));
  return sidecar.cause === undefined ? nameOf(parseFields(sidecar.text)?.agentType) : undefined;
}

function sessionAt(path: string): ParsedSession {
  const parent = SUBAGENT.exec(path)?.[1];
  return parent === undefined ? newSession() : { ...newSession(), isSubagent: true, parent };
}

/** Fills in from the file's name and folder what its lines did not state. */
function complete(session: ParsedSession, path: string, pathMapper: PathMapper): void {
  if (session.cli !== 'claude-code') return;
  session.id = basename(path, '.jsonl').replace(/^agent-/, '');
  if (session.isSubagent) session.type ??= typeBeside(path);
  if (session.cwd !== undefined) return;
  const folder = pathMapper.folderNamed(path.replace(SUBAGENT, '/session').split('/').at(-2) ?? '');
  session.folder = folder === undefined ? undefined : pathMapper.inRoot(folder);
  session.isForeign = folder !== undefined && session.folder === undefined;
}

/** Resumes from where `known` stopped, or starts again if the file was truncated or replaced. */
export async function readTranscript(
  source: TranscriptFile,
  known: Transcript | undefined,
  options: ReadOptions,
): Promise<Transcript> {
  const { pathMapper, basis, onChunk } = options;
  const file = fs.openSync(source.path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const isResumable = known?.basis === basis && known.seal === checksumOf(file, known.offset);
    if (isResumable && known.session.isForeign) return { ...known, version: source.version };
    // Copied, so that an interrupted read leaves `known` unchanged.
    const session = isResumable ? structuredClone(known.session) : sessionAt(source.path);
    if (options.withSteps) session.log ??= { steps: [] };
    const builder = new SessionBuilder(session, options.readOnly, pathMapper, source.time);
    let lines = isResumable ? known.lines : 0;

    const take = (text: string): boolean => {
      const line = parseFields(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
      const read =
        line?.type === 'studio-launch' ? readLaunchLine : line?.payload === undefined ? readClaudeLine : readCodexLine;
      if (line && !read(builder, line)) session.unknownLines++;
      return line !== undefined;
    };
    const range = { from: isResumable ? known.offset : 0, to: source.size, onChunk };
    const read = await readLines(file, range, (text) => {
      builder.line = ++lines;
      if (text === undefined || (!take(text) && text.trim() !== '')) builder.malformed();
      return !session.isForeign;
    });
    // An unterminated last line counts if it is complete JSON. Otherwise it is left for the next read.
    builder.line = lines + 1;
    const offset = read.rest && take(read.rest) ? source.size : read.offset;
    builder.flush();
    complete(session, source.path, pathMapper);
    const kept = session.isForeign ? { ...newSession(), isForeign: true } : session;
    return { version: source.version, basis, offset, lines, seal: checksumOf(file, offset), session: kept };
  } finally {
    fs.closeSync(file);
  }
}
