import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLoaded } from '../../ui/loading.ts';
import { Act, Day } from '../../ui/parts.tsx';
import { listProgress, resetProgress } from '../../ui/progress/progress.ts';

export function SavedProgress({ player }: { player: string | undefined }): JSX.Element | null {
  const [resets, setResets] = useState(0);
  const { value: progress = [] } = useLoaded(() => listProgress(), [player, resets]);
  if (progress.length === 0) return null;
  return (
    <section class="panel">
      <h2>Saved progress</h2>
      <ul class="list">
        {progress.map(({ plugin, at, ranked }) => (
          <li key={plugin}>
            <span class="grow">
              <code>{plugin}</code>{' '}
              <span class="muted">
                <Day at={at} />
              </span>{' '}
              {!ranked && <span class="badge">Unranked</span>}
            </span>
            <Act
              label={`Reset ${plugin}`}
              question={`Reset your progress in ${plugin}? That cannot be undone.`}
              onAct={() => resetProgress([plugin]).then(() => setResets(resets + 1))}
            >
              Reset
            </Act>
          </li>
        ))}
      </ul>
    </section>
  );
}
