// Reading a version of a mod: all of it, or how it differs from another.
import type { JSX } from 'preact';
import type { ModPage } from '../../../core/api/mods.ts';
import { useLoaded } from '../loading.ts';
import { Problem } from '../problem.tsx';
import { Source } from '../source/source.tsx';
import { AssetList, type LoadAsset } from './assets.tsx';
import { Difference } from './difference.tsx';

interface Props {
  mod: ModPage;
  /** The hash of the version to compare it with, or its start. */
  from: string | undefined;
  onCompare(from: string | undefined): void;
  loadVersion(hash: string): Promise<ModPage>;
  load: LoadAsset;
}

export function Reading({ mod, from, onCompare, loadVersion, load }: Props): JSX.Element {
  const others = mod.versions.filter(({ hash }) => hash !== mod.listing.hash);
  const chosen = from ? others.find(({ hash }) => hash.startsWith(from))?.hash : undefined;
  const { value, problem } = useLoaded(async () => (chosen ? loadVersion(chosen) : undefined), [chosen]);
  const before = value?.listing.hash === chosen ? value : undefined;
  return (
    <div class="reading">
      {others.length > 0 && (
        <label class="row">
          Show
          <select value={chosen ?? ''} onChange={(event) => onCompare(event.currentTarget.value || undefined)}>
            <option value="">All of this version</option>
            {others.map(({ hash, number }) => (
              <option key={hash} value={hash}>
                Changes from version {number}
              </option>
            ))}
          </select>
        </label>
      )}
      {!chosen && mod.source.assets && <AssetList source={mod.source} load={load} />}
      {!chosen && <Source source={mod.source} />}
      {chosen && before && <Difference before={before} after={mod} load={load} />}
      {chosen && !before && (problem ? <Problem message={problem} /> : <p class="muted">Fetching that version…</p>)}
    </div>
  );
}
