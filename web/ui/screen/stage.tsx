// The board with its trays and stats. It only shows a game, so it serves a replay as well as play.
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { View } from '../../../core/engine/view.ts';
import type { Point } from '../../../core/plugin-api.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { BoardPicture } from '../../draw/board.ts';
import { seenPartOf } from '../../draw/hidden.ts';
import { extentOf, type Layout, rowsToShow } from '../../draw/layout.ts';
import { Painter } from '../../draw/painter.ts';
import { Shake } from '../../draw/shake.ts';
import { useSize } from '../../draw/size.ts';
import { Sparks } from '../../draw/sparks.ts';
import { isSideways } from '../../draw/turn.ts';
import type { Showable } from '../../game/client.ts';
import { getSettings, hasMotion, useSettings } from '../../settings/store.ts';
import { afterClears, useChangesOf, useEachFrame } from '../game-hooks.ts';
import { useGameSound } from '../game-sound.ts';
import { useLoaded } from '../loading.ts';
import { useSkin } from '../skin.ts';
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

const MOD_EFFECTS = ['shake', 'flash', 'burst'];

export function Stage({ game, stack, onCell, handlers, children }: StageProps): JSX.Element {
  const { patterns, modPictures } = useSettings();
  const skin = useSkin(stack);
  const painter = useMemo(
    () => new Painter({ patterns, modPictures, skin }, game.pieces),
    [patterns, modPictures, skin, game.pieces],
  );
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
  const wantsPanels = useRef(false);
  const needsPanels = (): boolean => {
    wantsPanels.current ||= game.view.layers.some(({ place }) => place === 'left' || place === 'right');
    return wantsPanels.current;
  };
  const { value: code } = useLoaded(async () => (needsPanels() ? import('./panel.tsx') : undefined), [needsPanels()]);
  const panels = useMemo(() => code && new code.Panels(), [code, stack]);
  const hasPieces = (): boolean => game.pieces.length + game.view.queue.length > 0 || game.view.held !== null;
  useChangesOf(game, () => {
    const { width, height, fallsTowards, look, hold, previews } = game.view.rules;
    const shape = [rowsNow(), panels?.follow(game.view) ?? needsPanels(), width, height, fallsTowards];
    return [game.pieces, hasPieces(), ...shape, look, hold, previews, devicePixelRatio];
  });

  useGameSound(game, stack, skin);
  useEachFrame(game, () => {
    const callouts = new Callouts(words.current as HTMLElement);
    return afterClears((effects, now) => callouts.show(effects, now));
  }, []);
  useEachFrame(game, () => {
    const picture = new BoardPicture(board.current as HTMLCanvasElement, painter, room);
    const sparks = new Sparks(light.current as HTMLCanvasElement);
    const shake = new Shake([board.current, light.current] as HTMLElement[]);
    let before = game.view;
    return (effects, now) => {
      for (const effect of hasMotion() ? effects : []) {
        if (!getSettings().modEffects && MOD_EFFECTS.includes(effect.type)) continue;
        const seen = seenPartOf(effect, before, game.view);
        if (seen?.type === 'shake') shake.add(seen.cells, now);
        else if (seen) sparks.add(seen, now);
      }
      before = game.view;
      layout.current = picture.show(game.view, rowsNow(), now);
      sparks.draw(layout.current, now);
      shake.show(layout.current.size / devicePixelRatio, now);
    };
  }, [painter, shown, room, devicePixelRatio]);

  const { rules } = game.view;
  const point = (event: PointerEvent): void => {
    if (!onCell || !layout.current || event.buttons === 0) return;
    const [x, y] = layout.current.cellAt(event.currentTarget as Element, event);
    if (x >= 0 && y >= 0 && x < rules.width && y < layout.current.rows) onCell([x, y], event);
  };
  const [across, down] = extentOf(rules, shown.rows);
  // The trays go above a board that is wider than its room would leave beside them.
  const wide = across / down > Math.max(0.7, (stageRoom.width - 260) / stageRoom.height);
  const shape = wide ? 'wide' : 'tall';
  // About what the trays and the stats leave. The style sheet has the exact sizes.
  const trays = (hasPieces() ? 2 : 1) * Math.min(140, 0.19 * stageRoom.width);
  const free = { width: stageRoom.width - (wide ? 0 : trays), height: stageRoom.height - (wide ? 120 : 0) };
  const fits = panels?.fit(free, [across, down], rules.height, shape) ?? [];
  const [left, right] = ['left', 'right'].map((side) => fits.find((fit) => fit.side === side)?.cells ?? 0);
  return (
    <div class="stage" ref={stage} {...handlers}>
      <div class="floor">
        <div
          class={`bench ${shape}`}
          data-trayless={!hasPieces() || undefined}
          data-sideways={isSideways(rules.fallsTowards) || undefined}
          data-tucked={fits.flatMap(({ side, cells }) => (cells === 0 ? side : [])).join(' ') || undefined}
          style={{
            '--across': across,
            '--down': down,
            '--rows': rules.height,
            '--left': left,
            '--right': right,
          }}
        >
          {hasPieces() && rules.hold && <Tray label="Hold" count={1} {...{ game, rules, painter }} />}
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
          {code && fits.map((fit) => <code.Panel key={fit.side} {...{ game, fit }} board={layout} />)}
          {hasPieces() && rules.previews > 0 && (
            <Tray label="Next" count={rules.previews} {...{ game, rules, painter }} />
          )}
        </div>
      </div>
      {children}
    </div>
  );
}
