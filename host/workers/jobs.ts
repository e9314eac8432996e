// What a pool's threads can do. The server imports only the types.

import { zipSync } from 'fflate';
import type { PublishRequest } from '../../core/api/mods.ts';
import { warningsFor } from '../../core/audit/audit.ts';
import { checkAssetsOf } from '../../core/compiler/assets.ts';
import { compileSource } from '../../core/compiler/compile.ts';
import type { ErrorData } from '../../core/errors.ts';
import { writeReplayStart } from '../../core/replay/file.ts';
import type { Replay } from '../../core/replay/replay.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { assetHashesOf, type PluginSource } from '../../core/stack/source.ts';
import { finish } from '../../core/steps.ts';
import { sandbox } from '../package.ts';
import { compileInTime } from '../plugins/deadline.ts';
import { type AssetHead, type PackedAsset, packAssets } from '../plugins/packed-assets.ts';
import { scan } from './scan.ts';

/** Only the pictures and sounds that it imports are looked at. */
function loadUpload({ source, assets = {} }: PublishRequest): { plugin: LoadedPlugin; assets: PackedAsset[] } {
  const compiled = compileInTime(source.entry, () => compileSource(source));
  const sent = assetHashesOf([compiled]).filter((hash) => Object.hasOwn(assets, hash));
  const files = checkAssetsOf(
    compiled.source,
    new Map(sent.map((hash) => [hash, Buffer.from(assets[hash], 'base64')])),
  );
  return { plugin: describePlugin(sandbox(), compiled), assets: packAssets(files) };
}

export const JOBS = {
  scan,
  writeReplayStart: ({ replay, heads }: { replay: Replay; heads: AssetHead[] }): Uint8Array<ArrayBuffer> =>
    writeReplayStart(
      replay,
      heads.map(({ hash, size }) => [hash, size]),
    ),
  /** Only text is packed, as replays, pictures and most sounds already are. */
  zip: (files: [path: string, content: Uint8Array][]): Uint8Array<ArrayBuffer> =>
    zipSync(
      Object.fromEntries(
        files.map(([path, content]) => [path, [content, { level: /\.(json|m?[jt]s)$/.test(path) ? 1 : 0 }]]),
      ),
    ) as Uint8Array<ArrayBuffer>,
  load: (source: PluginSource): LoadedPlugin => describePlugin(sandbox(), compileSource(source)),
  loadUpload,
  warnings: ({ stack, ids }: { stack: Stack; ids: string[] }): string[] =>
    finish(warningsFor(sandbox(), stack, ids, () => performance.now())),
};

export type Jobs = typeof JOBS;
export type Answer<T> = { value: T } | { refusal: ErrorData };
