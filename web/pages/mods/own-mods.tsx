import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModList } from '../../../core/api/mods.ts';
import { ask } from '../../game/api.ts';
import { modAddress } from '../../ui/address.ts';
import { useLoaded } from '../../ui/loading.ts';
import { VersionBadge } from '../../ui/mods/mod-parts.tsx';
import { PinNews } from '../../ui/mods/pins.tsx';

export function OwnMods({ revision }: { revision: unknown }): JSX.Element | null {
  const [moves, setMoves] = useState(0);
  const mods = useLoaded(() => ask<ModList>('GET', 'api/me/mods'), [revision, moves]).value?.mods;
  if (!mods?.length) return null;
  return (
    <section aria-label="Your mods">
      <h2>Your mods</h2>
      <ul class="list">
        {mods.map((mod) => (
          <li key={mod.id}>
            <span class="grow">
              <a href={modAddress(mod.id, mod.versions[0].hash)}>
                <bdi>{mod.name}</bdi>
              </a>
            </span>
            <span class="muted">Version {mod.versions[0].number}</span>
            {mod.hidden ? <span class="badge">Hidden</span> : <VersionBadge mod={mod} version={mod.versions[0]} />}
            <PinNews mod={mod} onMoved={() => setMoves(moves + 1)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
