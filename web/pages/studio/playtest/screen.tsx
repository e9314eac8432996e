// The game, with its buttons above and any error over it.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { BOT_LEVELS } from '../../../../core/match/bot-levels.ts';
import type { Point } from '../../../../core/plugin-api.ts';
import { useChangesOf } from '../../../ui/game-hooks.ts';
import { MatchScreen } from '../../../ui/local-match/screen.tsx';
import { lineOf } from '../../../ui/practice/line.ts';
import { GameScreen } from '../../../ui/screen/screen.tsx';
import type { Playtest } from './game.ts';

const PAINT = { color: '#8a8f9c' };

interface Props {
  playtest: Playtest;
  /** The game shares the keyboard with an editor. */
  scoped?: boolean;
  /** A pointer on the board paints cells. */
  painting: boolean;
  /** Left of the buttons. */
  children?: ComponentChildren;
}

/** Gives the game the keyboard, and lets it run. */
export function play(playtest: Playtest): void {
  const game = document.querySelector<HTMLElement>('.playtest .game');
  game?.focus({ preventScroll: true });
  game?.scrollIntoView({ block: 'nearest' });
  playtest.resume();
}

/** A stroke that begins on a filled cell erases. */
function usePainter({ client }: Playtest): (cell: Point, event: PointerEvent) => void {
  const stroke = useRef<{ erasing?: boolean; last?: Point }>({}).current;
  useEffect(() => {
    const end = (): void => {
      stroke.last = undefined;
    };
    addEventListener('pointerup', end);
    return () => removeEventListener('pointerup', end);
  }, []);
  return ([x, y], { type }) => {
    const { view, phase } = client;
    if (!view || (phase !== 'paused' && phase !== 'running')) return;
    const begins = type === 'pointerdown';
    if (begins) stroke.erasing = Boolean(view.cells[y * view.rules.width + x]);
    const points = begins ? [[x, y]] : stroke.last ? lineOf(stroke.last, [x, y]) : [];
    if (points.length === 0) return;
    stroke.last = [x, y];
    const cells = points.map(([x, y]) => ({ x, y, cell: stroke.erasing ? null : PAINT }));
    // Refused only if a reload has just made the board smaller.
    client.input({ kind: 'arrange', position: { cells } }).catch(() => {});
  };
}

function Opponent({ playtest, onChosen }: { playtest: Playtest; onChosen(): void }): JSX.Element {
  return (
    <select
      aria-label="Opponent"
      value={playtest.opponent ?? 0}
      onChange={({ currentTarget }) =>
        void playtest.playAgainst(currentTarget.selectedIndex || undefined).then(onChosen)
      }
    >
      <option value={0}>No opponent</option>
      {BOT_LEVELS.map(({ name }, index) => (
        <option key={name} value={index + 1}>
          {name} bot
        </option>
      ))}
    </select>
  );
}

export function PlaytestScreen({ playtest, scoped, painting, children }: Props): JSX.Element {
  const { client, match, playing, trouble } = playtest;
  const { phase } = playing;
  useChangesOf(client, () => [client.revision, playtest.playing.phase]);
  const paint = usePainter(playtest);
  const restart = (): void => {
    void playtest.restart();
    play(playtest);
  };
  const paused = phase === 'paused';
  // A game that shares its page leaves this key to the page.
  const onKeyDown = ({ code, repeat }: KeyboardEvent): void => {
    if (scoped && code === 'Escape' && !repeat) playtest[playing.phase === 'paused' ? 'resume' : 'pause']();
  };
  return (
    <div class="playtest" data-painting={(painting && !match) || undefined} data-broken={trouble ? '' : undefined}>
      <div class="toolbar">
        {children}
        <span class="badge">Unranked</span>
        {/* The other screen is there a frame later. */}
        <Opponent playtest={playtest} onChosen={() => requestAnimationFrame(() => setTimeout(play, 0, playtest))} />
        <button
          type="button"
          class={paused ? 'primary' : undefined}
          disabled={trouble !== undefined || !(paused || phase === 'running')}
          onClick={() => (paused ? play(playtest) : playtest.pause())}
        >
          {paused ? 'Play' : 'Pause'}
        </button>
        <button type="button" disabled={!playing.stack} onClick={restart}>
          Restart
        </button>
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the game inside it */}
      <div class="arena" onKeyDown={onKeyDown}>
        {match ? (
          <MatchScreen key={match.rules} match={match} onRestart={restart} scoped={scoped} bare />
        ) : (
          <GameScreen client={client} onRestart={restart} scoped={scoped} onCell={painting ? paint : undefined} bare />
        )}
        {paused && !trouble && (match || (!painting && !client.view?.menu)) && (
          <button type="button" class="resting" tabIndex={-1} onClick={() => play(playtest)}>
            <span>Paused. Click to play</span>
          </button>
        )}
        {trouble && (
          <div class="trouble" role="alert">
            <pre>{trouble.message}</pre>
            <p class="muted">Mend it and {match ? 'a new round begins' : 'the game goes on from here'}.</p>
          </div>
        )}
      </div>
    </div>
  );
}
