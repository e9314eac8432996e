import { type ComponentChildren, Fragment, type JSX } from 'preact';
import type { Board, Row, Score } from '../../../core/api/scores.ts';
import { columnsOf, formatStat, labelOfStat, type StatStyles } from '../../../core/stack/stats.ts';
import { useAccount } from '../account/account.ts';
import { ProfileLink } from '../account/profile-link.tsx';
import { addressOf } from '../address.ts';
import { Day } from '../parts.tsx';
import { padScore, replayAddress } from './score-format.ts';

type ShownRow = Omit<Row, 'rank'> & { rank: number | null };

interface Props {
  caption: string;
  board: Pick<Board, 'ranking' | 'statStyles'>;
  rows: readonly ShownRow[];
  /** The id of the run that has just ended. */
  latest?: string;
  dated?: boolean;
  /** Offers to race each run. */
  raced?: boolean;
  /** The admin's buttons. Replays then open in a new tab, as leaving the page would lose the token. */
  actions?(row: ShownRow): ComponentChildren;
}

/** A narrow table has room for four stats, and those that decide the order come first. */
function classOfColumn(column: number): string | undefined {
  return column < 4 ? undefined : 'minor';
}

export function statText(stat: string, { stats }: Pick<Score, 'stats'>, styles?: StatStyles): string {
  if (!Object.hasOwn(stats, stat)) return '–';
  return formatStat(stat, stats[stat], styles, stat === 'score' ? padScore : undefined);
}

/** A score that arrives between two pages can push a player onto both. */
export function rowsOfPages(pages: readonly { rows: Row[] }[]): Row[] {
  return [...new Map(pages.flatMap((page) => page.rows).map((row) => [row.player.id, row])).values()];
}

interface Columns {
  columns: readonly string[];
  styles?: StatStyles;
}

interface RunTableProps extends Columns {
  caption: string;
  /** The heading of the column that tells the runs apart. */
  who: string;
  dated?: boolean;
  children: ComponentChildren;
}

/** The frame and headings of a table of runs. Its children are the rows. */
export function RunTable({ caption, who, columns, styles, dated, children }: RunTableProps): JSX.Element {
  return (
    <div class="scores">
      <table>
        <caption class="caption">{caption}</caption>
        <thead>
          <tr>
            <th>#</th>
            <th class="who">{who}</th>
            {columns.map((stat, index) => (
              <th key={stat} class={classOfColumn(index)}>
                {labelOfStat(stat, styles)}
              </th>
            ))}
            {dated && <th class="day">Date</th>}
            <th>
              <span class="unseen">Replay</span>
            </th>
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function StatCells({ run, columns, styles }: Columns & { run: Pick<Score, 'stats'> }): JSX.Element[] {
  return columns.map((stat, index) => (
    <td key={stat} class={classOfColumn(index)}>
      {statText(stat, run, styles)}
    </td>
  ));
}

export function ScoreTable({
  caption,
  board: { ranking, statStyles },
  rows,
  latest,
  dated,
  raced,
  actions,
}: Props): JSX.Element {
  const { player, site } = useAccount();
  const columns = columnsOf(ranking, statStyles);
  return (
    <RunTable caption={caption} who="Name" columns={columns} styles={statStyles} dated={dated}>
      {rows.map((row) => {
        const mine = row.id === latest || row.player.id === player?.id;
        return (
          <Fragment key={row.id}>
            <tr class={mine ? 'mine' : undefined} aria-current={row.id === latest || undefined}>
              <td>{row.rank ?? '–'}</td>
              <td class="who">
                <div>
                  <span>
                    <ProfileLink player={mine && player ? player : row.player} target={actions && '_blank'} />
                  </span>
                  {mine && <small>you</small>}
                  {row.paused && <small title="This run was paused">paused</small>}
                </div>
              </td>
              <StatCells run={row} columns={columns} styles={statStyles} />
              {dated && (
                <td class="day">
                  <Day at={row.at} />
                </td>
              )}
              <td>
                <a class="watch" href={replayAddress(row.id)} title="Watch the replay" target={actions && '_blank'}>
                  <span class="unseen">Watch the replay</span>
                </a>
                {raced && site?.races && (
                  <a class="race" href={addressOf({ screen: 'race', run: row.id })} title="Race this run">
                    <span class="unseen">Race this run</span>
                  </a>
                )}
                {actions?.(row)}
              </td>
            </tr>
            {row.stayed && (
              <tr class="stayed">
                <td />
                <td colSpan={columns.length + (dated ? 3 : 2)}>{row.stayed.message}</td>
              </tr>
            )}
          </Fragment>
        );
      })}
    </RunTable>
  );
}
