import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { toBase64 } from '../../../core/base64.ts';
import type { Handling } from '../../../core/engine/handling.ts';
import type { Result } from '../../../core/engine/state.ts';
import { formatFault } from '../../../core/errors.ts';
import { hashText } from '../../../core/stack/source.ts';
import { HOME, showGame, shownGame } from '../../ui/address.ts';
import { downloadReplay } from '../../ui/download.ts';
import { useChangesOf } from '../../ui/game-hooks.ts';
import { MoveOutlines } from '../../ui/moves/outlines.tsx';
import { spotsOf } from '../../ui/moves/spots.ts';
import { Act } from '../../ui/parts.tsx';
import { FumenExport } from '../../ui/practice/fumen.tsx';
import { Practice } from '../../ui/practice/practice.tsx';
import { useStackTitle } from '../../ui/practice/title.ts';
import { Problem, ProblemPage } from '../../ui/problem.tsx';
import { MenuLayer } from '../../ui/screen/menu-layer.tsx';
import { Recap } from '../../ui/screen/recap.tsx';
import { Stage } from '../../ui/screen/stage.tsx';
import { useUnfocusedClicks } from '../../ui/unfocused-clicks.ts';
import type { ReplayClient } from './client.ts';
import { Answers, Lamps, LatestPresses } from './inputs.tsx';
import { MistakeLegend, Review } from './review.tsx';
import { Transport } from './transport.tsx';

function describe({ das, arr, softDropFactor }: Handling): string {
  return `DAS ${das}, ARR ${arr}, soft drop ${softDropFactor}${softDropFactor === 'instant' ? '' : '×'}`;
}

function Ending({ result }: { result: Result }): JSX.Element {
  return (
    <div class="ending" role="status">
      {result.fault ? <Problem message={formatFault(result.fault)} /> : result.outcome === 'won' ? 'Won' : 'Game over'}
    </div>
  );
}

interface WatchingProps {
  player: ReplayClient;
  /** Given while all that tells how the game ends is hidden, its length included. */
  onReveal?(): void;
  onTakeOver(): void;
}

function Watching({ player, onReveal, onTakeOver }: WatchingProps): JSX.Element {
  useChangesOf(player, () => [player.revision, player.review.state]);
  useUnfocusedClicks();
  const { opened, shown, view, mistake } = player;
  const spots = useMemo(() => (mistake ? spotsOf(mistake.better, view) : []), [mistake]);
  const root = useRef<HTMLElement>(null);
  const title = useStackTitle('Replay', opened.stack);
  const isAtEnd = player.frame === player.frames;
  useEffect(() => {
    if (isAtEnd) onReveal?.();
  }, [isAtEnd]);
  if (player.problem) return <ProblemPage title="This replay cannot be shown" message={player.problem} />;
  return (
    <main class="play viewer" ref={root} data-frame={view.frame}>
      <div class="toolbar">
        <h1>{title}</h1>
        <a class="button way-out" href={HOME}>
          {import.meta.exported ? 'Play' : 'Games'}
        </a>
        <Act onAct={() => downloadReplay(opened.replay)}>Save</Act>
        <button type="button" class="primary" title="Practise from this frame" onClick={onTakeOver}>
          Take over
        </button>
      </div>
      <div class="workspace">
        <div class="game">
          <Stage game={player} stack={opened.stack}>
            <MenuLayer game={player} />
            {view.result && <Ending result={view.result} />}
          </Stage>
          {mistake && <MoveOutlines within={root} rules={view.rules} bot={spots} played={mistake.played} />}
          <div class="under-board">
            <Lamps shown={shown} />
            <MistakeLegend player={player} />
          </div>
          <Transport player={player} hidesLength={onReveal !== undefined} />
        </div>
        <div class="tools">
          {onReveal ? (
            <section>
              <p class="muted">How long this game lasts, and how it went, are hidden until its end.</p>
              <button type="button" onClick={onReveal}>
                Show the result
              </button>
            </section>
          ) : (
            <>
              <Review player={player} />
              {opened.summary.locks.length > 0 && <Recap summary={opened.summary} frame={view.frame} />}
              <Answers player={player} />
            </>
          )}
          <section>
            <h2 class="caption">Inputs</h2>
            <p class="muted">Begun at {describe(opened.replay.handling)}</p>
            <LatestPresses shown={shown} />
          </section>
          <section>
            <h2 class="caption">Fumen</h2>
            <FumenExport write={(what) => player.fumen(what)} />
          </section>
          <p class="muted hint">
            <kbd>Space</kbd> plays, <kbd>←</kbd>
            <kbd>→</kbd> step a frame, or a piece with <kbd>Shift</kbd>, and <kbd>↑</kbd>
            <kbd>↓</kbd> set the speed.
          </p>
        </div>
      </div>
    </main>
  );
}

export function Viewer({ player, hides }: { player: ReplayClient; hides: boolean }): JSX.Element {
  const [isHidden, setHidden] = useState(hides);
  const { stack, replay } = player.opened;
  const { seed, handling, saved, inRoom, seating, log } = replay;
  // Two players' games may have the same seed and length, as in a match or a daily challenge.
  const game = useMemo(() => hashText(`${stack.hash} ${seed} ${toBase64(log)}`), [replay]);
  const nameAt = (frame: number): string => `practice ${game} ${frame}`;
  const [takenAt, setTakenAt] = useState(() => {
    const frame = Number(shownGame()?.split(' ').at(-1));
    return shownGame() === nameAt(frame) ? frame : undefined;
  });
  useLayoutEffect(() => {
    showGame(takenAt === undefined ? undefined : nameAt(takenAt));
    if (takenAt === undefined) return;
    player.play(false);
    player.seek(takenAt);
  }, [takenAt]);
  if (takenAt === undefined) {
    const onReveal = isHidden ? () => setHidden(false) : undefined;
    return <Watching player={player} onReveal={onReveal} onTakeOver={() => setTakenAt(player.frame)} />;
  }
  const origin = { stack, seed, handling, saved, inRoom, seating, from: { log, frame: takenAt } };
  return (
    <Practice origin={origin} keptAs={nameAt(takenAt)}>
      <button type="button" onClick={() => setTakenAt(undefined)}>
        Back to replay
      </button>
    </Practice>
  );
}
