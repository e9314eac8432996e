// `?replay=ADDRESS` shows a replay on this server, and `?replay` one from a file. `&hide` keeps back how it ends.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { LIMITS } from '../../../core/limits.ts';
import type { Query } from '../../ui/address.ts';
import { fetchFile } from '../../ui/fetch-file.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { Problem } from '../../ui/problem.tsx';
import { fileInHistory, watchFile } from '../../ui/watch-replay.ts';
import { ReplayClient } from './client.ts';
import { Viewer } from './viewer.tsx';

/** What cannot be packed grows a little. */
const LARGEST_FILE = LIMITS.replayBytes * 1.01 + LIMITS.replayAssetBytes;

async function fetchReplay(address: string): Promise<Blob> {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (url?.origin !== location.origin)
    throw new Error('A link can open only a replay on this site. Download the file, and drop it here.');
  return fetchFile(address);
}

async function openReplay(address: string | undefined, signal: AbortSignal): Promise<ReplayClient | undefined> {
  const file = address ? await fetchReplay(address) : fileInHistory();
  if (!file) return undefined;
  if (file.size > LARGEST_FILE)
    throw new Error('This file is larger than a replay may be: the limit is 32 MB, and 64 MB of pictures and sounds.');
  return ReplayClient.open(new Uint8Array(await file.arrayBuffer()), signal);
}

function useDroppedFiles(): void {
  useEffect(() => {
    const controller = new AbortController();
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop' && event.dataTransfer.files[0]) watchFile(event.dataTransfer.files[0]);
    };
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, take, { signal: controller.signal });
    return () => controller.abort();
  }, []);
}

function Chooser({ problem }: { problem?: string }): JSX.Element {
  useTitle('Replays');
  const picker = useRef<HTMLInputElement>(null);
  return (
    <main class="problem-page">
      <h1>{problem ? 'This replay cannot be shown' : 'Watch a replay'}</h1>
      {problem && <Problem message={problem} />}
      <div class="drop">
        <p>Drop a replay file here, or</p>
        <button type="button" class="primary" onClick={() => picker.current?.click()}>
          Choose a file
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget: { files } }) => files?.[0] && watchFile(files[0])}
        />
        <p class="muted">“Save replay” after any game makes one. It is opened here, and sent nowhere.</p>
      </div>
    </main>
  );
}

function Opened({ address, hides }: { address: string | undefined; hides: boolean }): JSX.Element {
  const loaded = useLoaded((signal) => openReplay(address, signal), []);
  if (loaded.value) return <Viewer player={loaded.value} hides={hides} />;
  if (loaded.problem || 'value' in loaded) return <Chooser problem={loaded.problem} />;
  return <main class="waiting">Checking the replay…</main>;
}

export function ReplayPage({ query }: { query: Query }): JSX.Element {
  useDroppedFiles();
  // Each step in the history is a new query, and may hold another file at the same address.
  return <Opened key={query} address={query.replay} hides={'hide' in query} />;
}
