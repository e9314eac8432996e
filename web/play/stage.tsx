// The board with its trays and stats. It only shows a game, so it serves a replay as well as play.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { PieceView, View } from '../../core/engine/view.ts';
import type { Point } from '../../core/plugin-api.ts';
import type { Ranking } from '../../core/stack/manifest.ts';
import { cellAt, drawBoard, extentOf, type Layout, redrawRows, rowsToShow } from '../draw/board.ts';
import { changedRows } from '../draw/changes.ts';
import { useSize } from '../draw/size.ts';
import { Skin } from '../draw/skin.ts';
import { Sparks } from '../draw/sparks.ts';
import { isSideways } from '../draw/turn.ts';
import type { Watcher } from '../game/client.ts';
import { hasMotion, useSettings } from '../settings/store.ts';
import { notesOf, sound } from '../sound/sound.ts';
import { type Callout, nextCallouts } from './callouts.ts';
import { Stats, Tray } from './panels.tsx';

/** Whatever has a view and says when it changes. A `GameClient` is one. */
export interface Showable {
  readonly view: View | undefined;
  readonly pieces: readonly PieceView[];
  watch(watcher: Watcher): () => void;
}

export interface StageProps {
  game: Showable;
  /** `game.view`, as of this render. */
  view: View;
  ranking?: Ranking;
  /** Hears a pointer that is pressed on the board or dragged over it. */
  onCell?(cell: Point, event: PointerEvent): void;
  handlers?: JSX.HTMLAttributes<HTMLDivElement>;
  /** Laid over the board. */
  children?: ComponentChildren;
}

export function Stage({ game, view, ranking, onCell, handlers, children }: StageProps): JSX.Element {
  const { patterns } = useSettings();
  const skin = useMemo(() => new Skin(patterns, game.pieces), [patterns, game.pieces]);
  const stage = useRef<HTMLDivElement>(null);
  const well = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const layout = useRef<Layout>();
  const stageRoom = useSize(stage);
  const room = useSize(well);
  const [callouts, setCallouts] = useState<Callout[]>([]);
  const sparks = useMemo(() => new Sparks(), [game.pieces]);
  const shown = useMemo(() => ({ rows: 0 }), [game.pieces]);
  shown.rows = rowsToShow(view, shown.rows);

  useEffect(
    () =>
      game.watch((effects, now) => {
        for (const effect of effects) {
          if (hasMotion()) sparks.add(effect, now);
          sound(notesOf(effect, game.view?.stats.combo ?? 0));
        }
        setCallouts((before) => nextCallouts(before, effects, now));
      }),
    [game, sparks],
  );
  useLayoutEffect(() => {
    let drawn: View | undefined;
    const draw = (now: number): void => {
      if (!canvas.current || !game.view || (game.view === drawn && !sparks.alive)) return;
      const rows = rowsToShow(game.view, shown.rows);
      const changed = drawn && layout.current?.rows === rows ? changedRows(drawn, game.view) : undefined;
      drawn = game.view;
      if (changed && layout.current) redrawRows(layout.current, drawn, skin, new Set([...changed, ...sparks.rows]));
      else layout.current = drawBoard(canvas.current, drawn, skin, room, rows);
      sparks.draw(layout.current, now);
    };
    draw(performance.now());
    // A phone may drop a canvas's pixels to save memory.
    if (canvas.current) {
      canvas.current.oncontextrestored = () => {
        drawn = undefined;
      };
    }
    return game.watch((_, now) => draw(now));
  }, [game, skin, room, sparks, devicePixelRatio]);

  const point = (event: PointerEvent): void => {
    if (!onCell || !layout.current || event.buttons === 0) return;
    const [x, y] = cellAt(layout.current, event);
    if (x >= 0 && y >= 0 && x < view.rules.width && y < layout.current.rows) onCell([x, y], event);
  };
  const { rules } = view;
  const { held, holdUsed, queue } = view;
  // Preact skips an element that it has seen before, and the trays change in few frames.
  const [holdTray, nextTray] = useMemo(
    () => [
      rules.hold && <Tray label="Hold" pieces={held ? [held] : []} slots={1} spent={holdUsed} {...{ view, skin }} />,
      rules.previews > 0 && <Tray label="Next" pieces={queue} slots={rules.previews} {...{ view, skin }} />,
    ],
    [JSON.stringify([rules, held, holdUsed, queue]), skin, devicePixelRatio],
  );
  const [across, down] = extentOf(rules, shown.rows);
  // The trays go above a board that is wider than its room would leave beside them.
  const wide = across / down > Math.max(0.7, (stageRoom.width - 260) / stageRoom.height);
  return (
    <div class="stage" ref={stage} {...handlers}>
      <div class="floor">
        <div
          class={`bench ${wide ? 'wide' : 'tall'}`}
          data-sideways={isSideways(rules.fallsTowards) || undefined}
          style={{ '--across': across, '--down': down }}
        >
          {holdTray}
          <Stats view={view} ranking={ranking} />
          <div class="well" ref={well}>
            <canvas
              ref={canvas}
              role="img"
              aria-label={`The board, ${rules.width} by ${rules.height}`}
              onPointerDown={point}
              onPointerMove={point}
            />
            <div class="callouts" aria-live="polite">
              {callouts.map(({ id, kind, lines }) => (
                <p key={id} class={kind}>
                  {lines.join('\n')}
                </p>
              ))}
            </div>
          </div>
          {nextTray}
        </div>
      </div>
      {children}
    </div>
  );
}
