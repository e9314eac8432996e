// A player's runs on one board, in the order of playing, under the line of their best so far.
import type { JSX } from 'preact';
import type { History } from '../../../core/api/profiles.ts';
import type { Board } from '../../../core/api/scores.ts';
import { formatStat, labelOfStat } from '../../../core/stack/stats.ts';
import { ask } from '../../game/api.ts';
import { go } from '../../ui/address.ts';
import { useLoaded } from '../../ui/loading.ts';
import { countOf, Day } from '../../ui/parts.tsx';
import { Problem } from '../../ui/problem.tsx';
import { replayAddress } from '../../ui/scores/score-format.ts';
import { layOut } from './plot-layout.ts';

/** Above this many runs, the dots are smaller. */
const CROWDED = 80;

const percent = (part: number): string => `${100 * part}%`;

function Plot({ history, board }: { history: History; board: Board }): JSX.Element {
  const [stat, better] = board.ranking.by[0];
  const { dots, ticks } = layOut(history, better);
  const write = (value: number): string => formatStat(stat, value, board.statStyles);
  const label = labelOfStat(stat, board.statStyles);
  const [first, last] = [dots[0], dots[dots.length - 1]];
  const steps = dots.filter(({ record }) => record).map(({ x, y }) => `H${x}V${y}`);
  const runs = history.before === null ? countOf(dots.length, 'run') : `the last ${dots.length} runs`;
  const inWords = `${label} over ${runs}: first ${write(first.value)}, last ${write(last.value)}, best ${write(ticks[0].value)}`;
  return (
    <figure class="plot">
      <div class="ticks" aria-hidden="true">
        {ticks.map(({ value }) => (
          <span key={value}>{write(value)}</span>
        ))}
      </div>
      <svg role="img" aria-label={inWords}>
        {ticks.map(({ y }) => (
          <line key={y} x2="100%" y1={percent(y)} y2={percent(y)} />
        ))}
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <path d={`M0 ${first.bestY}${steps.join('')}H1`} />
        </svg>
        {dots.map(({ id, at, value, x, y, record }) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut. "Recent games" has the same replays as links.
          <circle
            key={id}
            class={record ? 'record' : undefined}
            cx={percent(x)}
            cy={percent(y)}
            r={(dots.length > CROWDED ? 2 : 3.5) + Number(record)}
            onClick={() => go(replayAddress(id))}
          >
            <title>{`${write(value)}, ${new Date(at).toLocaleDateString('en', { dateStyle: 'medium' })}`}</title>
          </circle>
        ))}
      </svg>
      <div class="span">
        <Day at={first.at} />
        <Day at={last.at} />
      </div>
      <figcaption>
        {label} over {runs}. Better is up, and the line is the best so far.
      </figcaption>
    </figure>
  );
}

export function Improvement({ player, board }: { player: string; board: Board }): JSX.Element {
  const path = `api/players/${player}/history?board=${board.hash}`;
  const { value, problem } = useLoaded(() => ask<History>('GET', path), [path]);
  if (problem) return <Problem message={problem} />;
  if (!value) return <p class="plot">Drawing…</p>;
  if (value.runs.length < 2) return <p class="muted no-plot">The plot begins with a second ranked run.</p>;
  return <Plot history={value} board={board} />;
}
