// A stored match. Its result is hidden until it has been watched, or is asked for.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { StoredMatch } from '../../../core/api/matches.ts';
import { ask } from '../../game/api.ts';
import { FRAME_MS } from '../../game/clock.ts';
import { addressOf, type Query } from '../../ui/address.ts';
import { formatFrames } from '../../ui/format.ts';
import { useLoaded } from '../../ui/loading.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';
import { Boards } from './boards.tsx';
import { FieldRow } from './field-row.tsx';
import { Results } from './results.tsx';
import { type SketchedRound, sketchRound } from './sketched-round.ts';

const SPEEDS = [0.5, 1, 2, 4, 8];

interface ViewerProps {
  match: StoredMatch;
  sketched: SketchedRound;
  /** The boards' own replays are to hide their results too. */
  isHidden: boolean;
  onEnd(): void;
}

function Viewer({ match: { summary, rounds }, sketched, isHidden, onEnd }: ViewerProps): JSX.Element {
  const { round, frames, step, sketches, fields } = sketched;
  const [frame, setFrame] = useState(0);
  const [speed, setSpeed] = useState(1);
  const [paused, setPaused] = useState(false);
  const [followed, setFollowed] = useState<number | null>(null);
  const ended = frame >= frames;
  useEffect(() => {
    if (ended) onEnd();
  }, [ended]);
  const running = !paused && !ended;
  useEffect(() => {
    if (!running) return;
    let last = performance.now();
    let request = requestAnimationFrame(function paint(now) {
      const passed = (Math.max(0, Math.min(250, now - last)) * speed) / FRAME_MS;
      setFrame((before) => Math.min(frames, before + passed));
      last = now;
      request = requestAnimationFrame(paint);
    });
    return () => cancelAnimationFrame(request);
  }, [running, speed]);
  const index = Math.ceil(frame / step);
  const boards = sketches.map((board, seat) => {
    const sketch = board[index];
    const result = (ended && rounds[round].verdict?.results[seat]) || sketch.result;
    const replay = `api/matches/${summary.id}/replay?round=${round + 1}&seat=${seat}`;
    const note = <a href={addressOf({ replay, hide: isHidden ? '' : undefined })}>Replay</a>;
    return { ...summary.players[seat], seat, sketch: ended ? { ...sketch, result } : sketch, note };
  });
  const toggle = (): void => {
    if (ended) setFrame(0);
    setPaused(running);
  };
  return (
    <>
      <div class="readings">
        <FieldRow label="The match" fields={fields[index]} />
      </div>
      <div class="field-of-play">
        {followed !== null && (
          <Boards key={followed} isLarge boards={[boards[followed]]} firstTo={0} frame={() => frame} />
        )}
        <Boards
          boards={boards}
          firstTo={0}
          frame={() => frame}
          followed={followed ?? undefined}
          onFollow={setFollowed}
        />
      </div>
      <div class="rerun-controls">
        <button type="button" class="primary" onClick={toggle}>
          {running ? 'Pause' : 'Play'}
        </button>
        <input
          type="range"
          aria-label="Time"
          max={frames}
          value={frame}
          onInput={(event) => setFrame(+event.currentTarget.value)}
        />
        <span>{formatFrames(Math.floor(frame))}</span>
        <select aria-label="Speed" value={speed} onInput={(event) => setSpeed(+event.currentTarget.value)}>
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
      </div>
    </>
  );
}

function Match({ match }: { match: StoredMatch }): JSX.Element {
  const { summary, rounds } = match;
  const [round, setRound] = useState(0);
  /** How many of the rounds hold no more surprise. Even their number would tell who wins the first. */
  const [known, setKnown] = useState(0);
  const isHidden = known < rounds.length;
  const offered = rounds.slice(0, known + 1);
  const title = useTitles([summary.variant]);
  const { value: sketched, problem } = useLoaded((signal) => sketchRound(match, round, signal), [round]);
  if (problem) return <ProblemPage title="This match cannot be shown" message={problem} />;
  return (
    <main class="rerun">
      <div class="screening">
        <div class="toolbar">
          <h1>{title(summary.variant)}</h1>
          {offered.length > 1 && (
            <select aria-label="Round" value={round} onInput={(event) => setRound(+event.currentTarget.value)}>
              {offered.map((_, index) => (
                <option key={index} value={index}>
                  Round {index + 1}
                </option>
              ))}
            </select>
          )}
        </div>
        {sketched?.round === round ? (
          <Viewer key={round} {...{ match, sketched, isHidden }} onEnd={() => setKnown(Math.max(known, round + 1))} />
        ) : (
          <p class="waiting">Running the boards…</p>
        )}
      </div>
      <section class="room-card" aria-label="Result">
        {isHidden ? (
          <>
            <p class="muted">The result is hidden until you have watched to the end.</p>
            {round < known && (
              <button type="button" class="primary" onClick={() => setRound(round + 1)}>
                Next round
              </button>
            )}
            <button type="button" onClick={() => setKnown(rounds.length)}>
              Show the result
            </button>
          </>
        ) : (
          <Results result={summary} />
        )}
      </section>
    </main>
  );
}

export function MatchPage({ query: { match: id = '' } }: { query: Query }): JSX.Element {
  const { value, problem } = useLoaded(() => ask<StoredMatch>('GET', `api/matches/${encodeURIComponent(id)}`), [id]);
  if (problem) return <ProblemPage title="This match cannot be shown" message={problem} />;
  return value ? <Match key={value.summary.id} match={value} /> : <main class="waiting">Heating the forge…</main>;
}
