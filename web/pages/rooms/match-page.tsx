// A stored match. Each board is run once, in turn, and what it looked like is kept.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { StoredMatch } from '../../../core/api/matches.ts';
import { applyChange, type Sketch } from '../../../core/match/sketch.ts';
import { ask } from '../../game/api.ts';
import { FRAME_MS } from '../../game/clock.ts';
import { openWorker } from '../../game/server.ts';
import { addressOf, type Query } from '../../ui/address.ts';
import { formatFrames } from '../../ui/format.ts';
import { useLoaded } from '../../ui/loading.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';
import { Boards } from './boards.tsx';
import { loadPinned } from './code.ts';
import { Results } from './results.tsx';

/** A long round of many boards is sketched less often, to stay within this. */
const MOST_SKETCHES = 60_000;
const SPEEDS = [0.5, 1, 2, 4, 8];

interface SketchedRound {
  round: number;
  frames: number;
  step: number;
  /** By seat, one every `step` frames. */
  sketches: Sketch[][];
}

async function sketchRound(
  { stacks, rounds }: StoredMatch,
  round: number,
  signal: AbortSignal,
): Promise<SketchedRound> {
  const record = rounds[round];
  const frames = Math.max(...record.boards.map((board) => board.frames));
  const step = Math.max(2, Math.ceil((frames * stacks.length) / MOST_SKETCHES));
  const worker = await openWorker();
  const sketches: Sketch[][] = [];
  try {
    for (const [seat, pinned] of stacks.entries()) {
      signal.throwIfAborted();
      const board: Sketch[] = [];
      for (const change of await worker.call('sketchBoard', await loadPinned(pinned), record, seat, step))
        board.push(change === 0 ? board[board.length - 1] : applyChange(board.at(-1), change));
      sketches.push(board);
    }
  } finally {
    worker.close();
  }
  return { round, frames, step, sketches };
}

function Viewer({
  match: { summary, rounds },
  sketched,
}: {
  match: StoredMatch;
  sketched: SketchedRound;
}): JSX.Element {
  const { round, frames, step, sketches } = sketched;
  const [frame, setFrame] = useState(0);
  const [speed, setSpeed] = useState(1);
  const [paused, setPaused] = useState(false);
  const ended = frame >= frames;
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
  const boards = sketches.map((board, seat) => {
    const sketch = board[Math.min(board.length - 1, Math.ceil(frame / step))];
    const result = (ended && rounds[round].verdict?.results[seat]) || sketch.result;
    const replay = `api/matches/${summary.id}/replay?round=${round + 1}&seat=${seat}`;
    const note = <a href={addressOf({ replay })}>Replay</a>;
    return { ...summary.players[seat], seat, sketch: ended ? { ...sketch, result } : sketch, note };
  });
  const toggle = (): void => {
    if (ended) setFrame(0);
    setPaused(running);
  };
  return (
    <>
      <Boards boards={boards} firstTo={0} />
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
  const title = useTitles([summary.variant]);
  const { value: sketched, problem } = useLoaded((signal) => sketchRound(match, round, signal), [round]);
  if (problem) return <ProblemPage title="This match cannot be shown" message={problem} />;
  return (
    <main class="rerun">
      <div class="screening">
        <div class="toolbar">
          <h1>{title(summary.variant)}</h1>
          {rounds.length > 1 && (
            <select aria-label="Round" value={round} onInput={(event) => setRound(+event.currentTarget.value)}>
              {rounds.map((_, index) => (
                <option key={index} value={index}>
                  Round {index + 1}
                </option>
              ))}
            </select>
          )}
        </div>
        {sketched?.round === round ? (
          <Viewer key={round} {...{ match, sketched }} />
        ) : (
          <p class="waiting">Running the boards…</p>
        )}
      </div>
      <section class="room-card" aria-label="Result">
        <Results result={summary} />
      </section>
    </main>
  );
}

export function MatchPage({ query: { match: id = '' } }: { query: Query }): JSX.Element {
  const { value, problem } = useLoaded(() => ask<StoredMatch>('GET', `api/matches/${encodeURIComponent(id)}`), [id]);
  if (problem) return <ProblemPage title="This match cannot be shown" message={problem} />;
  return value ? <Match key={value.summary.id} match={value} /> : <main class="waiting">Heating the forge…</main>;
}
