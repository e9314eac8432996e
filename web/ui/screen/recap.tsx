import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { paceOf, type Summary } from '../../../core/replay/summary.ts';
import { formatFrames, formatNumber } from '../format.ts';

function Pace({ summary, frame }: RecapProps): JSX.Element {
  const pace = useMemo(() => paceOf(summary), [summary]);
  const [least, most] = [Math.min(...pace), Math.max(...pace)];
  const top = Math.floor(most * 2 + 1) / 2;
  const line = pace.map((value, i) => `${(100 * i) / (pace.length - 1)},${100 - (100 * value) / top}`).join(' ');
  const now = frame === undefined ? undefined : (100 * frame) / summary.frames;
  return (
    <figure class="pace">
      <figcaption class="caption">Pace, in pieces a second</figcaption>
      <div class="scale" aria-hidden="true">
        <span>{top}</span>
        <span>0</span>
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={`From ${formatNumber(least)} at the slowest to ${formatNumber(most)} at the fastest`}
      >
        <polygon points={`0,100 ${line} 100,100`} />
        <polyline points={line} />
        {now !== undefined && <line x1={now} x2={now} y1="0" y2="100" />}
      </svg>
      <div class="time" aria-hidden="true">
        <span>0:00</span>
        <span>{formatFrames(summary.frames).slice(0, -3)}</span>
      </div>
    </figure>
  );
}

interface RecapProps {
  summary: Summary;
  /** A moment to mark on the plot. */
  frame?: number;
}

/** How a game was played. */
export function Recap({ summary, frame }: RecapProps): JSX.Element {
  const { frames, locks, presses, clears } = summary;
  const ratio = (over: number, under: number): string => (under > 0 ? (over / under).toFixed(2) : '–');
  return (
    <section class="recap" aria-label="How the game went">
      <dl class="rates">
        <div>
          <dt class="caption">Pieces a second</dt>
          <dd>{ratio(locks.length * 60, frames)}</dd>
        </div>
        <div>
          <dt class="caption">Keys a piece</dt>
          <dd>{ratio(presses, locks.length)}</dd>
        </div>
      </dl>
      {frames >= 60 && locks.length > 0 && <Pace summary={summary} frame={frame} />}
      <ul class="clears" aria-label="Clears">
        {clears.map(([kind, count]) => (
          <li key={kind}>
            {kind} <b>{formatNumber(count)}</b>
          </li>
        ))}
        {clears.length === 0 && <li>No clears</li>}
      </ul>
    </section>
  );
}
