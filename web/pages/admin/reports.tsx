// The lines of chat that players have reported.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Report, ReportPage } from '../../../core/api/reports.ts';
import { useLoaded } from '../../ui/loading.ts';
import { Act, countOf, Day, Name } from '../../ui/parts.tsx';
import { Problem } from '../../ui/problem.tsx';
import { type AdminProps, Ban, Unban, useOrders } from './lists.tsx';

function Reported({ report, order }: AdminProps & { report: Report }): JSX.Element {
  const { id, text, name, author, times, createdAt } = report;
  return (
    <li>
      <div class="reported">
        <p dir="auto">{text}</p>
        <small class="muted">
          <Name player={author} />
          {name !== author.name && (
            <>
              , as <bdi>{name}</bdi>
            </>
          )}{' '}
          · {countOf(times, 'report')} · <Day at={createdAt} /> {author.banned && <span class="badge">Banned</span>}
        </small>
      </div>
      {author.banned ? <Unban player={author} order={order} /> : <Ban player={author} order={order} />}
      <Act onAct={() => order('DELETE', `api/admin/reports/${id}`)}>Dismiss</Act>
    </li>
  );
}

export function AdminReports(props: AdminProps): JSX.Element {
  const { order, revision } = useOrders(props);
  const [after, setAfter] = useState('');
  const path = `api/admin/reports${after && `?after=${after}`}`;
  const { value, problem } = useLoaded(() => order<ReportPage>('GET', path), [path, revision]);
  if (!value) return problem ? <Problem message={problem} /> : <p class="muted">Fetching the reports…</p>;
  const { reports, next } = value;
  return (
    <section>
      {reports.length === 0 && <p class="empty">{after ? 'There are no older reports.' : 'No line is reported.'}</p>}
      <ul class="list">
        {reports.map((report) => (
          <Reported key={report.id} {...{ report, order }} />
        ))}
      </ul>
      <div class="row">
        {after && (
          <button type="button" onClick={() => setAfter('')}>
            Newest
          </button>
        )}
        {next && (
          <button type="button" onClick={() => setAfter(next)}>
            Older
          </button>
        )}
      </div>
    </section>
  );
}
