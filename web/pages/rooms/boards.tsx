// Many boards at once, drawn from their sketches.
import type { JSX } from 'preact';
import { useCallback, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { DEFAULT_RULES } from '../../../core/engine/rules.ts';
import type { Field } from '../../../core/match/protocol.ts';
import type { Sketch } from '../../../core/match/sketch.ts';
import { extentOf, rowsToShow } from '../../draw/layout.ts';
import { Painter } from '../../draw/painter.ts';
import { useSize } from '../../draw/size.ts';
import type { Showable } from '../../game/client.ts';
import { useSettings } from '../../settings/store.ts';
import { useSkin } from '../../ui/skin.ts';
import { Board, type Shown } from './board.tsx';
import { chooseGrid, type Detail } from './grid.ts';
import { ratesOf } from './rates.ts';
import type { Rival } from './rival.ts';

/** Of what the match's plugins show beside a board. One that is followed has room for all. */
const MOST_SHOWN = 3;

/** Sketches that come too often to render components for each. */
interface Feed {
  game: Pick<Showable, 'watch'>;
  latest(): readonly (Sketch | undefined)[];
  /** The boards stand beside the player's own game, and must not hold up its frames. */
  aside: boolean;
}

/** Aside, boards take turns: one is drawn in each frame in which nothing happens to the player's own. */
function drawFrom({ game, latest, aside }: Feed, rivals: Map<number, Rival>): () => void {
  let seat = 0;
  let yielded = false;
  return game.watch((effects) => {
    // Never twice running, as a game may have something happen in every frame.
    yielded = aside && effects.length > 0 && !yielded;
    if (yielded) return;
    const sketches = latest();
    for (let tried = 0; tried < sketches.length; tried++) {
      seat = (seat + 1) % sketches.length;
      if (rivals.get(seat)?.show(sketches[seat]) && aside) return;
    }
  });
}

/** Between sketches, drawings glide and images load. */
function keepFresh(rivals: Map<number, Rival>): () => void {
  let request = requestAnimationFrame(function paint() {
    for (const rival of rivals.values()) rival.show();
    request = requestAnimationFrame(paint);
  });
  return () => cancelAnimationFrame(request);
}

function factsOf(sketch: Sketch, detail: Detail, isLarge: boolean, frame: number): Field[] {
  const { score, caption, fields, shown = [], endedAt = frame } = sketch;
  if (detail === 'tiny') return [];
  if (detail === 'small' || detail === 'narrow') return shown.slice(0, MOST_SHOWN);
  const rates = ratesOf(sketch, endedAt);
  if (!isLarge) return [...shown.slice(0, MOST_SHOWN), ...rates];
  // A game with a caption has its own words for its stats.
  const usual: Field[] = caption === undefined ? [['Score', score]] : [];
  return [...new Map([...usual, ...fields, ...shown, ...rates])];
}

interface BoardsProps {
  boards: Shown[];
  firstTo: number;
  /** How far the round is. */
  frame(): number;
  feed?: Feed;
  /** For one board that is followed. */
  isLarge?: boolean;
  followed?: number;
  /** Left out, no board can be chosen. */
  onFollow?(seat: number | null): void;
}

export function Boards({
  boards,
  firstTo,
  frame,
  feed,
  isLarge = false,
  followed,
  onFollow,
}: BoardsProps): JSX.Element {
  const { patterns, modPictures } = useSettings();
  const skin = useSkin();
  const painter = useMemo(() => new Painter({ patterns, modPictures, skin }), [patterns, modPictures, skin]);
  const root = useRef<HTMLDivElement>(null);
  const room = useSize(root);
  const rivals = useMemo(() => new Map<number, Rival>(), []);
  useLayoutEffect(() => (feed ? drawFrom(feed, rivals) : keepFresh(rivals)), [feed?.game, feed?.aside]);
  const sketches = boards.flatMap(({ sketch }) => sketch ?? []);
  // A game may resize its board, so each has the room of the largest.
  const extents = sketches.map(({ rules }) =>
    extentOf(rules, rowsToShow({ rules: { ...DEFAULT_RULES, ...rules }, piece: null })),
  );
  const [across, down] = [10, 23].map((usual, axis) => Math.max(0, ...extents.map((each) => each[axis])) || usual);
  // They only grow, so that a field which comes and goes does not shake the boards.
  const lines = useRef({ rates: 1, shown: 0 }).current;
  for (const sketch of sketches) {
    lines.shown = Math.max(lines.shown, Math.min(MOST_SHOWN, sketch.shown?.length ?? 0));
    lines.rates = Math.max(lines.rates, factsOf({ ...sketch, shown: [] }, 'full', isLarge, 0).length);
  }
  const grid = chooseGrid(room, { boards: boards.length, across, down, ...lines, isLarge });
  const clock = useRef(frame);
  clock.current = frame;
  const facts = useCallback(
    (sketch: Sketch) => factsOf(sketch, grid.detail, isLarge, clock.current()),
    [grid.detail, isLarge],
  );
  return (
    <div class="rivals" ref={root} data-large={isLarge || undefined}>
      <div style={{ '--columns': grid.columns, gap: grid.gap }} data-detail={grid.detail}>
        {boards.map((shown) => (
          <Board
            key={shown.seat}
            {...{ shown, firstTo, painter, grid, rivals, onFollow }}
            factsOf={facts}
            isFed={feed !== undefined}
            isFollowed={shown.seat === followed}
            width={across * grid.cell}
            height={down * grid.cell}
          />
        ))}
      </div>
    </div>
  );
}
