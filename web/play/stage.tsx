// The board with its trays and stats. It only shows a game, so it serves a replay as well as play.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { PieceView, View } from '../../core/engine/view.ts';
import type { Point } from '../../core/plugin-api.ts';
import type { Ranking } from '../../core/stack/manifest.ts';
import { cellAt, drawBoard, extentOf, type Layout, rowsToShow } from '../draw/board.ts';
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
      drawn = game.view;
      layout.current = drawBoard(canvas.current, drawn, skin, room, rowsToShow(drawn, shown.rows));
      sparks.draw(layout.current, now);
    };
    draw(performance.now());
    return game.watch((_, now) => draw(now));
  }, [game, skin, room, sparks, devicePixelRatio]);

  const point = (event: PointerEvent): void => {
    if (!onCell || !layout.current || event.buttons === 0) return;
    const [x, y] = cellAt(layout.current, event);
    if (x >= 0 && y >= 0 && x < view.rules.width && y < layout.current.rows) onCell([x, y], event);
  };
  const { rules } = view;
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
          {rules.hold && (
            <Tray
              label="Hold"
              pieces={view.held ? [view.held] : []}
              slots={1}
              spent={view.holdUsed}
              {...{ view, skin }}
            />
          )}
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
          {rules.previews > 0 && <Tray label="Next" pieces={view.queue} slots={rules.previews} {...{ view, skin }} />}
        </div>
      </div>
      {children}
    </div>
  );
}
