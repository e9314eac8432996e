import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CostList } from '../../../core/api/admin.ts';
import type { ModList, ModPage, ModSummary, ModVersion } from '../../../core/api/mods.ts';
import { useLoaded } from '../../ui/loading.ts';
import { AssetList } from '../../ui/mods/assets.tsx';
import { modPath, VersionBadge } from '../../ui/mods/mod-parts.tsx';
import { Source } from '../../ui/mods/source.tsx';
import { Act, Day, Name } from '../../ui/parts.tsx';
import { Problem } from '../../ui/problem.tsx';
import { describeCost } from './costs.tsx';
import { Ban, type TabProps, useOrders } from './lists.tsx';

function Reading({ id, hash, order, load }: TabProps & { id: string; hash: string }): JSX.Element {
  const { value, problem } = useLoaded(() => order<ModPage>('GET', modPath(id, hash)), [id, hash]);
  if (!value) return problem ? <Problem message={problem} /> : <p class="muted">Fetching the source…</p>;
  return (
    <div class="reading">
      <p>
        <strong>
          <bdi>{value.listing.name}</bdi>
        </strong>{' '}
        <bdi class="muted">{value.listing.description}</bdi>
      </p>
      {value.source.assets && <AssetList source={value.source} load={load} />}
      <Source source={value.source} />
    </div>
  );
}

function Version({ mod, version, order, load }: TabProps & { mod: ModSummary; version: ModVersion }): JSX.Element {
  const { hash, number, state, at } = version;
  const [reading, setReading] = useState(false);
  // By hash, so that a version published a moment later is not approved unread.
  const judge = (verdict: string) => () => order('POST', `api/admin/mods/${mod.id}/${verdict}`, { hash });
  return (
    <li>
      <span class="grow">
        Version {number} <VersionBadge mod={mod} version={version} />{' '}
        <span class="muted">
          <Day at={at} />
        </span>
      </span>
      <div class="row">
        <button type="button" aria-expanded={reading} onClick={() => setReading(!reading)}>
          Source
        </button>
        {state !== 'approved' && (
          <Act primary onAct={judge('approve')}>
            Approve
          </Act>
        )}
        {state !== 'rejected' && <Act onAct={judge('reject')}>Turn down</Act>}
      </div>
      {reading && <Reading id={mod.id} hash={hash} order={order} load={load} />}
    </li>
  );
}

function awaitsReview({ versions, hidden }: ModSummary): boolean {
  return !hidden && versions[0].state === 'pending';
}

export function AdminMods(props: TabProps): JSX.Element {
  const { order, revision } = useOrders(props);
  const { value, problem } = useLoaded(() => order<ModList>('GET', 'api/admin/mods'), [revision]);
  const costs = useLoaded(() => order<CostList>('GET', 'api/admin/costs'), []).value?.costs;
  // Those that were waiting stay on top once judged, so that no other mod's button slides under the pointer.
  const [waited] = useState(() => new Set<string>());
  if (problem) return <Problem message={problem} />;
  for (const mod of value?.mods.filter(awaitsReview) ?? []) waited.add(mod.id);
  const mods = value?.mods.toSorted((a, b) => Number(waited.has(b.id)) - Number(waited.has(a.id)));
  return (
    <>
      {mods?.length === 0 && <p class="empty">Nobody has published a mod here yet.</p>}
      {mods?.map((mod) => (
        <section class="panel" key={mod.id} aria-label={mod.id}>
          <div class="heading">
            <div>
              <h2>
                <bdi>{mod.name}</bdi>
              </h2>
              <p class="muted">
                <code>{mod.id}</code> · by <Name player={mod.publisher} />
                {costs && ` · ${describeCost(costs.find(({ id }) => id === mod.id))}`}
              </p>
            </div>
            <div class="row">
              <Act onAct={() => order('POST', `api/admin/mods/${mod.id}/${mod.hidden ? 'show' : 'hide'}`)}>
                {mod.hidden ? 'Show' : 'Hide'}
              </Act>
              {mod.publisher && <Ban player={mod.publisher} order={order} />}
            </div>
          </div>
          <ul class="list">
            {mod.versions.map((version) => (
              <Version key={version.hash} {...{ mod, version, order }} load={props.load} />
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
