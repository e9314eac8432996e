import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CostList } from '../../../core/api/admin.ts';
import type { ModList, ModPage, ModSummary, ModVersion } from '../../../core/api/mods.ts';
import { useLoaded } from '../../ui/loading.ts';
import { modPath, VersionBadge } from '../../ui/mods/mod-parts.tsx';
import { Reading } from '../../ui/mods/reading.tsx';
import { Act, countOf, Day, Name } from '../../ui/parts.tsx';
import { Problem } from '../../ui/problem.tsx';
import { describeCost } from './costs.tsx';
import { Ban, type TabProps, Unban, useOrders } from './lists.tsx';

const LOOK_EVERY_MS = 10_000;

/** A version that awaits review opens on its difference from the approved one. */
function Review({ mod, version, order, load }: TabProps & { mod: ModSummary; version: ModVersion }): JSX.Element {
  const loadVersion = (hash: string): Promise<ModPage> => order('GET', modPath(mod.id, hash));
  const { value, problem } = useLoaded(() => loadVersion(version.hash), [version.hash]);
  const [from, setFrom] = useState((version.state === 'pending' && mod.live) || undefined);
  if (!value) return problem ? <Problem message={problem} /> : <p class="muted">Fetching the source…</p>;
  return (
    <div class="reading">
      <p>
        <strong>
          <bdi>{value.listing.name}</bdi>
        </strong>{' '}
        <bdi class="muted">{value.listing.description}</bdi>
      </p>
      <Reading mod={value} {...{ from, loadVersion, load }} onCompare={setFrom} />
    </div>
  );
}

function Version({ mod, version, order, load }: TabProps & { mod: ModSummary; version: ModVersion }): JSX.Element {
  const { hash, number, state, at } = version;
  const [reading, setReading] = useState(false);
  // By hash, so that a version published a moment later is not approved unread.
  const judge = (verdict: string, keepLater?: true) => () =>
    order('POST', `api/admin/mods/${mod.id}/${verdict}`, { hash, keepLater });
  return (
    <li>
      <span class="grow">
        Version {number} <VersionBadge mod={mod} version={version} />{' '}
        <span class="muted">
          <Day at={at} />
        </span>
      </span>
      <div class="row verdicts">
        <button type="button" aria-expanded={reading} onClick={() => setReading(!reading)}>
          Source
        </button>
        {state !== 'approved' && (
          <Act primary={!mod.hidden && state === 'pending'} onAct={judge('approve', true)}>
            Approve
          </Act>
        )}
        {state === 'approved' && hash !== mod.live && (
          <Act question={`Offer version ${number} in place of the one in the lobby?`} onAct={judge('approve')}>
            Offer this one
          </Act>
        )}
        {state !== 'rejected' && <Act onAct={judge('reject')}>Turn down</Act>}
      </div>
      {reading && <Review {...{ mod, version, order, load }} />}
    </li>
  );
}

function Standing({ banned, pins = [] }: ModSummary): JSX.Element | null {
  const uses = pins.map(
    ({ id, number, available }) => `${id}${number ? ` ${number}` : ''}${available ? '' : ' (not on offer)'}`,
  );
  if (banned) return <p class="muted">It is hidden because its author is banned.</p>;
  return uses.length > 0 ? <p class="muted">Pinned to {uses.join(', ')}</p> : null;
}

function awaitsReview({ versions, hidden }: ModSummary): boolean {
  return !hidden && versions[0].state === 'pending';
}

const hashesOf = ({ versions }: ModSummary): string[] => versions.map(({ hash }) => hash);

export function AdminMods(props: TabProps): JSX.Element {
  const { order, revision } = useOrders(props);
  const [looks, setLooks] = useState(0);
  const loaded = useLoaded(() => order<ModList>('GET', 'api/admin/mods'), [revision, looks]);
  useEffect(() => {
    const look = (): void => void (document.hidden || setLooks((count) => count + 1));
    const timer = setTimeout(look, LOOK_EVERY_MS);
    document.addEventListener('visibilitychange', look);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', look);
    };
  }, [loaded]);
  const costs = useLoaded(() => order<CostList>('GET', 'api/admin/costs'), []).value?.costs;
  // What has come in since the list was opened is only announced, so that no other button slides under the pointer.
  const [shown, setShown] = useState<{ ids: string[]; hashes: Set<string> }>();
  const all = useRef<ModSummary[]>();
  all.current = loaded.value?.mods ?? all.current;
  const showAll = (): void => {
    const sorted = all.current?.toSorted((a, b) => Number(awaitsReview(b)) - Number(awaitsReview(a)));
    if (sorted) setShown({ ids: sorted.map(({ id }) => id), hashes: new Set(sorted.flatMap(hashesOf)) });
  };
  useEffect(() => void (shown?.ids.length || showAll()), [loaded]);
  const byId = new Map(all.current?.map((mod) => [mod.id, mod]));
  const mods = shown?.ids.flatMap((id) => byId.get(id) ?? []);
  const news = all.current?.flatMap(hashesOf).filter((hash) => shown && !shown.hashes.has(hash)).length ?? 0;
  return (
    <>
      {loaded.problem && <Problem message={loaded.problem} />}
      {news > 0 && (
        <button type="button" class="primary admin-news" onClick={showAll}>
          Show {countOf(news, 'new version')}
        </button>
      )}
      {mods?.length === 0 && <p class="empty">Nobody has published a mod here yet.</p>}
      {mods?.map((mod) => (
        <section class="panel" key={mod.id} aria-label={mod.id}>
          <div class="heading">
            <div>
              <h2>
                <bdi>{mod.name}</bdi>
              </h2>
              <p class="muted">
                <code>{mod.id}</code> · by <Name player={mod.publisher} unnamed="a deleted player" />
                {costs && ` · ${describeCost(costs.find(({ id }) => id === mod.id))}`}
              </p>
              <Standing {...mod} />
            </div>
            {mod.banned ? (
              mod.publisher && <Unban player={mod.publisher} order={order} />
            ) : (
              <div class="row">
                <Act onAct={() => order('POST', `api/admin/mods/${mod.id}/${mod.hidden ? 'show' : 'hide'}`)}>
                  {mod.hidden ? 'Show' : 'Hide'}
                </Act>
                {mod.publisher && <Ban player={mod.publisher} order={order} />}
              </div>
            )}
          </div>
          <ul class="list">
            {mod.versions
              .filter(({ hash }) => shown?.hashes.has(hash))
              .map((version) => (
                <Version key={version.hash} {...{ mod, version, order }} load={props.load} />
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}
