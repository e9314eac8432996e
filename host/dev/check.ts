// The work of `minosmith check`.

import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Audit, auditPlugin, blankAudit, failAudit } from '../../core/audit/audit.ts';
import { errorFromData, Refusal } from '../../core/errors.ts';
import { REPLAY_EXTENSION, writeReplay } from '../../core/replay/file.ts';
import { readReplay } from '../../core/replay/read.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { assetHashesOf } from '../../core/stack/source.ts';
import { sandbox } from '../package.ts';
import { assetsOf } from '../plugins/assets.ts';
import { scanFolder } from '../plugins/catalogue.ts';
import { indexOf, loadPlugin } from '../plugins/files.ts';
import { withReplacements } from '../plugins/replace.ts';
import { GivenPlugins } from './given.ts';

export interface Checked extends Omit<Audit, 'id' | 'replay'> {
  path: string;
  /** null for a file that did not load. */
  id: string | null;
  /** Where the replay of a fault was written. */
  replay: string | null;
}

type Found = { path: string; plugin: LoadedPlugin } | { path: string; error: unknown };

/** Not the wall clock, so that a busy machine does not shorten the games and miss a fault. */
function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The first free name, or the one that holds this very replay. */
function writeIn(folder: string, id: string, replay: Uint8Array): string {
  for (let number = 1; ; number++) {
    const path = join(folder, `${id}-fault${number > 1 ? `-${number}` : ''}${REPLAY_EXTENSION}`);
    try {
      writeFileSync(path, replay, { flag: 'wx' });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      if (statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).equals(replay)) return path;
    }
  }
}

function keepReplay(id: string, replay: Uint8Array): string {
  try {
    return writeIn('.', id, replay);
  } catch {
    return writeIn(tmpdir(), id, replay);
  }
}

function withAssets(file: Uint8Array, plugins: Iterable<LoadedPlugin>): Uint8Array {
  try {
    const replay = readReplay(file);
    return assetHashesOf(replay.plugins).length > 0 ? writeReplay({ ...replay, assets: assetsOf([...plugins]) }) : file;
  } catch {
    // That it cannot be read may be the very fault.
    return file;
  }
}

function attempt(path: string, load: () => LoadedPlugin): Found {
  try {
    return { path, plugin: load() };
  } catch (error) {
    return { path, error };
  }
}

function find(path: string, given: GivenPlugins): Found[] {
  const holdsMany = existsSync(path) && statSync(path).isDirectory() && indexOf(path) === undefined;
  if (!holdsMany) return [attempt(path, () => given.add(path, loadPlugin(path)))];
  const files = new Map<string, { path: string; plugin: LoadedPlugin }>();
  const { plugins, problems } = scanFolder(path, files);
  if (plugins.size + problems.length === 0)
    return [
      { path, error: new Refusal('not-found', { what: 'plugin', name: path }, `There is no plugin in ${path}.`) },
    ];
  return [
    ...problems.map((problem) => ({ path: problem.path, error: errorFromData(problem) })),
    ...[...files.values()].map((file) => attempt(file.path, () => given.add(file.path, file.plugin))),
  ];
}

/** All are loaded before any is played, so that they can use each other. */
export function* checkPaths(
  paths: readonly string[],
  catalogue: ReadonlyMap<string, LoadedPlugin>,
  base: string,
): Generator<Checked> {
  const given = new GivenPlugins();
  const all = [...new Set(paths)].flatMap((path) => find(path, given));
  const known = withReplacements(catalogue, given.plugins);
  for (const found of all) {
    const { path } = found;
    if ('error' in found) {
      const audit = failAudit(blankAudit(''), found.error);
      yield { path, ...audit, id: audit.fault?.plugin ?? null, replay: null };
    } else {
      const audit = auditPlugin(sandbox(), known, found.plugin, { base, now: processorMs });
      yield { path, ...audit, replay: audit.replay && keepReplay(audit.id, withAssets(audit.replay, known.values())) };
    }
  }
}
