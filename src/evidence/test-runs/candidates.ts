import type { Unit } from '../../model/unit.js';
import { MultiMap } from '../../util/collections.js';
import { fold } from '../../util/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { HookLog } from '../hooks/hook-log.js';
import { launchesIn } from '../transcripts/launches.js';
import { listSources, type TranscriptFile } from '../transcripts/list-files.js';
import { userPath } from '../transcripts/path-mapper.js';
import { transcriptsOf } from '../transcripts/transcripts.js';

export interface Candidate {
  file: TranscriptFile;
  /** A hook or a prompt says that it is the unit's. */
  isNamed: boolean;
}

/** The transcripts that hooks and the configured logs know of, at one moment. */
export class Candidates {
  readonly #byUnitId = new MultiMap<string, string>();
  readonly #byUnitKey = new MultiMap<string, string>();
  /** Those that name no unit: by their agent, which is '' for none, and by the files that they wrote. */
  readonly #byAgent = new MultiMap<string, string>();
  readonly #byWrite = new MultiMap<string, string>();

  private constructor(private readonly root: string) {}

  static async read(workspace: Workspace, hooks: HookLog): Promise<Candidates> {
    const all = new Candidates(workspace.place.root);
    for (const { transcript, unit, agent = '' } of [...hooks.receipts.byFile.values()].flatMap((one) => one ?? [])) {
      if (transcript === undefined) continue;
      if (unit === undefined) all.#byAgent.add(fold(agent), transcript);
      else all.#byUnitId.add(fold(unit), transcript);
    }
    const logs = transcriptsOf(workspace);
    const launches = logs.paths.length > 0 ? launchesIn(await logs.look(), workspace, Infinity) : [];
    for (const { file, unit, writes } of launches.filter(({ cli }) => cli !== 'studio')) {
      if (unit) all.#byUnitKey.add(unit.key, file);
      else for (const { path } of writes) all.#byWrite.add(path, file);
    }
    return all;
  }

  /** Those that are the unit's, and those of sessions that could have claimed it. `ofStop` is its stop's transcript. */
  async of({ id, key, agent, files }: Unit, ofStop?: string): Promise<Candidate[]> {
    const named = await this.#list([
      ...this.#byUnitId.get(fold(id)),
      ...this.#byUnitKey.get(key),
      ...(ofStop ? [ofStop] : []),
    ]);
    const agents = agent === undefined ? [...this.#byAgent.keys()] : ['', fold(agent)];
    const others = await this.#list([
      ...agents.flatMap((name) => [...this.#byAgent.get(name)]),
      ...files.flatMap((path) => [...this.#byWrite.get(path)]),
    ]);
    const unnamed = others.filter(({ path }) => !named.some((file) => file.path === path));
    return [...named, ...unnamed].map((file, nth) => ({ file, isNamed: nth < named.length }));
  }

  async #list(paths: readonly string[]): Promise<TranscriptFile[]> {
    return (await listSources(paths.map((path) => userPath(this.root, path)))).sources;
  }
}
