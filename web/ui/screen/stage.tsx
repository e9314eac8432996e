// The board with its trays and stats. It only shows a game, so it serves a replay as well as play.
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { View } from '../../../core/engine/view.ts';
import type { Point } from '../../../core/plugin-api.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { BoardPicture } from '../../draw/board.ts';
import { extentOf, type Layout, rowsToShow } from '../../draw/layout.ts';
import { useSize } from '../../draw/size.ts';
import { Skin } from '../../draw/skin.ts';
import { Sparks } from '../../draw/sparks.ts';
import { isSideways } from '../../draw/turn.ts';
import type { Showable } from '../../game/client.ts';
import { hasMotion, useSettings } from '../../settings/store.ts';
import { notesOf, sound } from '../../sound/sound.ts';
import { useChangesOf, useEachFrame } from '../game-hooks.ts';
import { Callouts } from './callouts.ts';
import { Stats } from './stats.tsx';
import { Tray } from './tray.tsx';

export interface StageProps {
  game: Showable & { readonly view: View };
  stack?: Stack;
  /** Hears a pointer that is pressed on the board or dragged over it. */
  onCell?(cell: Point, event: PointerEvent): void;
  handlers?: JSX.HTMLAttributes<HTMLDivElement>;
  /** Laid over the board. */
  children?: ComponentChildren;
}

export function Stage({ game, stack, onCell, handlers, children }: StageProps): JSX.Element {
  const { patterns } = useSettings();
  const skin = useMemo(() => new Skin(patterns, game.pieces), [patterns, game.pieces]);
  const stage = useRef<HTMLDivElement>(null);
  const well = useRef<HTMLDivElement>(null);
  const board = useRef<HTMLCanvasElement>(null);
  const light = useRef<HTMLCanvasElement>(null);
  const words = useRef<HTMLDivElement>(null);
  const layout = useRef<Layout>();
  const stageRoom = useSize(stage);
  const room = useSize(well);
  const shown = useMemo(() => ({ rows: 0 }), [game.pieces, game.view.rules.height]);
  const rowsNow = (): number => {
    shown.rows = rowsToShow(game.view, shown.rows);
    return shown.rows;
  };
  const hasPieces = (): boolean => game.pieces.length + game.view.queue.length > 0 || game.view.held !== null;
  useChangesOf(game, () => {
    const { width, height, fallsTowards, look, hold, previews } = game.view.rules;
    return [game.pieces, hasPieces(), rowsNow(), width, height, fallsTowards, look, hold, previews, devicePixelRatio];
  });

  useEachFrame(game, () => {
    const callouts = new Callouts(words.current as HTMLElement);
    return (effects, now) => {
      if (effects.length > 0) sound(notesOf(effects, game.view.stats.combo ?? 0));
      callouts.show(effects, now);
    };
  }, []);
  useEachFrame(game, () => {
    const picture = new BoardPicture(board.current as HTMLCanvasElement, skin, room);
    const sparks = new Sparks(light.current as HTMLCanvasElement);
    return (effects, now) => {
      for (const effect of effects) if (hasMotion()) sparks.add(effect, now);
      layout.current = picture.show(game.view, rowsNow());
      sparks.draw(layout.current, now);
    };
  }, [skin, shown, room, devicePixelRatio]);

  const { rules } = game.view;
  const point = (event: PointerEvent): void => {
    if (!onCell || !layout.current || event.buttons === 0) return;
    const [x, y] = layout.current.cellAt(event.currentTarget as Element, event);
    if (x >= 0 && y >= 0 && x < rules.width && y < layout.current.rows) onCell([x, y], event);
  };
  const [across, down] = extentOf(rules, shown.rows);
  // The trays go above a board that is wider than its room would leave beside them.
  const wide = across / down > Math.max(0.7, (stageRoom.width - 260) / stageRoom.height);
  return (
    <div class="stage" ref={stage} {...handlers}>
      <div class="floor">
        <div
          class={`bench ${wide ? 'wide' : 'tall'}`}
          data-trayless={!hasPieces() || undefined}
          data-sideways={isSideways(rules.fallsTowards) || undefined}
          style={{ '--across': across, '--down': down }}
        >
          {hasPieces() && rules.hold && <Tray label="Hold" count={1} {...{ game, rules, skin }} />}
          <Stats game={game} stack={stack} />
          <div class="well" ref={well}>
            <canvas
              ref={board}
              role="img"
              aria-label={`The board, ${rules.width} by ${rules.height}`}
              onPointerDown={point}
              onPointerMove={point}
            />
          </div>
          <div class="glass">
            <canvas ref={light} />
            <div class="callouts" ref={words} aria-live="polite" />
          </div>
          {hasPieces() && rules.previews > 0 && <Tray label="Next" count={rules.previews} {...{ game, rules, skin }} />}
        </div>
      </div>
      {children}
    </div>
  );
}
