// What changed from one version of a mod to another: its files, its pictures and sounds, and its pins.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ModPage, Pin } from '../../../core/api/mods.ts';
import { reveal } from '../../../core/reveal.ts';
import { formatNumber } from '../format.ts';
import { Code } from '../source/code.tsx';
import { type AssetChange, changedAssets, changedFiles, type FileChange } from '../source/rows.ts';
import { AssetView, type LoadAsset } from './assets.tsx';

const LABELS = { added: 'New', removed: 'Removed', changed: 'Changed' };

function ChangedFile({ file: { path, change, hunks, added, removed } }: { file: FileChange }): JSX.Element {
  return (
    <details class="source" open>
      <summary>
        {reveal(path)} <span class="badge">{LABELS[change]}</span>{' '}
        <span class="muted">
          +{formatNumber(added)} −{formatNumber(removed)}
        </span>
      </summary>
      {hunks.map((rows, index) => (
        <Code key={index} rows={rows} />
      ))}
    </details>
  );
}

function ChangedAsset({ path, before, after, load }: AssetChange & { load: LoadAsset }): JSX.Element {
  return (
    <>
      {before && <AssetView key={before} {...{ path, load }} hash={before} note={after ? 'Before' : 'Removed'} />}
      {after && <AssetView key={after} {...{ path, load }} hash={after} note={before ? 'After' : 'New'} />}
    </>
  );
}

function changedPins(before: Pin[] = [], after: Pin[] = []): string[] {
  const versionOf = ({ number, hash }: Pin): string => `version ${number ?? hash.slice(0, 8)}`;
  const fresh = after.flatMap((pin) => {
    const old = before.find(({ id }) => id === pin.id);
    if (old?.hash === pin.hash) return [];
    return `It uses ${versionOf(pin)} of ${pin.id}, ${old ? `in place of ${versionOf(old)}` : 'which is new'}.`;
  });
  const gone = before.filter((pin) => !after.some(({ id }) => id === pin.id));
  return [...fresh, ...gone.map(({ id }) => `It no longer uses ${id}.`)];
}

export function Difference({ before, after, load }: { before: ModPage; after: ModPage; load: LoadAsset }): JSX.Element {
  const files = useMemo(() => changedFiles(before.source, after.source), [before, after]);
  const assets = changedAssets(before.source, after.source);
  const pins = changedPins(before.pins, after.pins);
  return (
    <>
      {pins.length > 0 && <p class="aside">{pins.join(' ')}</p>}
      {assets.length > 0 && (
        <div class="assets">
          {assets.map((asset) => (
            <ChangedAsset key={asset.path} {...asset} load={load} />
          ))}
        </div>
      )}
      {files.length === 0 && <p class="muted">The code is the same.</p>}
      {files.map((file, index) => (
        <ChangedFile key={`${index} ${file.path}`} file={file} />
      ))}
    </>
  );
}
