// What each plugin costs the server.
import type { JSX } from 'preact';
import { COST_DAYS, type CostList, type PluginCost, totalOf, type Work } from '../../../core/api/admin.ts';
import { useLoaded } from '../../ui/loading.ts';
import { Act } from '../../ui/parts.tsx';
import { Problem } from '../../ui/problem.tsx';
import { type AdminProps, useOrders } from './lists.tsx';

const WORDS: Readonly<Record<Work, string>> = {
  runs: 'verifying runs',
  rooms: 'in rooms',
  checks: 'being checked',
  carrying: 'carrying old scores',
};
const LEAST_SECONDS = 0.05;

function formatSeconds(seconds: number): string {
  if (seconds < LEAST_SECONDS) return 'under 0.1 s';
  if (seconds < 120) return `${seconds.toFixed(1)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describeCost(cost: PluginCost | undefined): string {
  return `${formatSeconds(cost ? totalOf(cost) : 0)} of the server’s time in ${COST_DAYS} days`;
}

function partsOf({ seconds }: PluginCost): string {
  return (Object.keys(WORDS) as Work[])
    .filter((work) => seconds[work] >= LEAST_SECONDS)
    .map((work) => `${formatSeconds(seconds[work])} ${WORDS[work]}`)
    .join(' · ');
}

export function AdminCosts(props: AdminProps): JSX.Element {
  const { order, revision } = useOrders(props);
  const { value, problem } = useLoaded(() => order<CostList>('GET', 'api/admin/costs'), [revision]);
  if (!value) return problem ? <Problem message={problem} /> : <p class="muted">Adding up…</p>;
  const costs = value.costs.filter((cost) => totalOf(cost) >= LEAST_SECONDS);
  if (costs.length === 0) return <p class="empty">No plugin has cost a tenth of a second in {COST_DAYS} days.</p>;
  return (
    <section class="panel">
      <p class="muted">
        The server’s time in the last {COST_DAYS} days, the dearest first. Hiding a mod stops its work.
      </p>
      <ul class="list">
        {costs.map((cost) => (
          <li key={cost.id}>
            <span class="grow">
              <code>{cost.id}</code> <b>{formatSeconds(totalOf(cost))}</b>{' '}
              {cost.hidden && <span class="badge">Hidden</span>}
              <br />
              <span class="muted">{partsOf(cost)}</span>
            </span>
            {cost.published && !cost.hidden && (
              <Act label={`Hide ${cost.id}`} onAct={() => order('POST', `api/admin/mods/${cost.id}/hide`)}>
                Hide
              </Act>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
