// A plugin's pictures and sounds, to look at and listen to.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { reveal } from '../../../core/reveal.ts';
import type { PluginSource } from '../../../core/stack/source.ts';
import { useLoaded } from '../loading.ts';

export type LoadAsset = (hash: string) => Promise<Blob | undefined>;

interface Props {
  path: string;
  hash: string;
  load: LoadAsset;
  /** What to say if it cannot be had. */
  absent?: string;
  /** A word beside its name. */
  note?: string;
}

function describeSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** It loads once, so another file needs another key. */
export function AssetView({ path, hash, load, note, absent = 'It could not be fetched.' }: Props): JSX.Element {
  const [tries, setTries] = useState(0);
  const [detail, setDetail] = useState('');
  const { value: file } = useLoaded(
    async (signal) => {
      const blob = await load(hash);
      if (!blob || signal.aborted) return null;
      const url = URL.createObjectURL(blob);
      signal.addEventListener('abort', () => URL.revokeObjectURL(url));
      return { url, size: blob.size };
    },
    [tries],
  );
  const onError = (): void => setDetail('this browser cannot decode it');
  const measure = ({ currentTarget: image }: { currentTarget: HTMLImageElement }): void =>
    setDetail(`${image.naturalWidth} × ${image.naturalHeight} pixels`);
  const isPicture = /\.(png|webp)$/i.test(path);
  return (
    <figure class="asset">
      {file === undefined && <p class="muted">Fetching it…</p>}
      {file === null && (
        <p role="status">
          {absent}{' '}
          <button type="button" onClick={() => setTries(tries + 1)}>
            Try again
          </button>
        </p>
      )}
      {file && isPicture && <img src={file.url} alt={path} onLoad={measure} onError={onError} />}
      {/* biome-ignore lint/a11y/useMediaCaption: a plugin's sounds have none */}
      {file && !isPicture && <audio src={file.url} controls preload="metadata" aria-label={path} onError={onError} />}
      <figcaption>
        <code>{reveal(path)}</code> {note && <span class="badge">{note}</span>}{' '}
        {file && <span class="muted">{[describeSize(file.size), detail].filter(Boolean).join(', ')}</span>}
      </figcaption>
    </figure>
  );
}

export function AssetList({ source, load }: { source: PluginSource; load: LoadAsset }): JSX.Element {
  return (
    <div class="assets">
      {Object.entries(source.assets ?? {}).map(([path, hash]) => (
        <AssetView key={`${hash} ${path}`} {...{ path, hash, load }} />
      ))}
    </div>
  );
}
