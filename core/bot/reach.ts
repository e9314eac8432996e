// Where a piece can get to. It asks the stack's own `move` and `rotate`, so it knows no variant.
import { INSTANT_GRAVITY, softDropRate } from '../engine/falling.ts';
import { moved, orientationOf, type Placed } from '../engine/pieces.ts';
import type { State } from '../engine/state.ts';
import { askShift, askTurn, TURNS } from '../engine/steering.ts';
import { PluginFault } from '../errors.ts';
import { keyOfPart, scramble } from './keys.ts';

/** 'down' is one row, and 'land' as far as the piece falls. */
type Step = 'left' | 'right' | 'rotateCw' | 'rotateCcw' | 'rotate180' | 'down' | 'land';

export interface Route {
  /** Where the piece is after `step`. */
  piece: Placed;
  step: Step | undefined;
  previous: Route | undefined;
}

export interface Reach {
  /** The shortest route to each different place where the piece can lock by dropping straight down. */
  landings: { piece: Placed; route: Route }[];
  /** The first question that a plugin failed to answer, with the route that ends in it. */
  fault?: { error: PluginFault; route: Route };
}

export interface SearchSettings {
  /** Also tries every move at every height, for a tuck that is made on the way down. Much slower. */
  midAir?: boolean;
  /** Hears of every way to arrive somewhere, also where a shorter one is known. */
  onRoute?: (route: Route) => void;
}

/** Ends the search early, so that a wide board or a slow plugin cannot stall the bot. */
const MOST_ROUTES = 4000;
const STEPS: readonly Step[] = ['rotateCw', 'rotateCcw', 'rotate180', 'left', 'right'];

export function stepsOf(route: Route): Route[] {
  const steps: Route[] = [];
  for (let each = route; each.previous; each = each.previous) steps.unshift(each);
  return steps;
}

export function startOf(route: Route): Placed {
  return (stepsOf(route)[0]?.previous ?? route).piece;
}

export function dropped({ board }: State, piece: Placed): Placed {
  const rows = board.dropDistance(piece);
  return rows === 0 ? piece : moved(piece, 0, -rows);
}

function keyOf({ kind, x, y, rotation, floorKicks }: Placed): number {
  return (((kind.index * 64 + rotation) * 2 + Math.min(floorKicks, 1)) * 512 + x + 200) * 512 + y + 200;
}

/** Equal for two placements that leave the same board. */
function footprintOf(piece: Placed): number {
  const { flat } = orientationOf(piece);
  let sum = 0;
  for (let i = 0; i < flat.length; i += 2)
    sum += scramble(keyOfPart(piece.paint?.[i / 2]) + (piece.y + flat[i + 1]) * 256 + piece.x + flat[i]);
  return sum;
}

function ask(state: State, piece: Placed, step: Step): Placed | null {
  const turn = TURNS.get(step);
  if (turn) return askTurn(state, piece, turn)?.piece ?? null;
  return askShift(state, piece, step === 'left' ? -1 : 1);
}

/** Call it inside `Session.ask`. It stops at a fault, as the sandbox cannot be asked again until restored. */
export function reach(state: State, start: Placed, { midAir = false, onRoute }: SearchSettings = {}): Reach {
  const { rules, board } = state;
  const instant = rules.gravity >= INSTANT_GRAVITY;
  const settle = (piece: Placed): Placed => (instant ? dropped(state, piece) : piece);
  const stepsDown = midAir && !instant && softDropRate(state) > 0 && softDropRate(state) < INSTANT_GRAVITY;
  const stackHeight = board.stackHeight();
  const routes: Route[] = [{ piece: settle(start), step: undefined, previous: undefined }];
  const seen = new Set([keyOf(routes[0].piece)]);
  const landed = new Set<number>();
  const footprints = new Set<number>();
  const landings: Reach['landings'] = [];
  const visit = (piece: Placed, step: Step, previous: Route): void => {
    onRoute?.({ piece, step, previous });
    if (seen.has(keyOf(piece)) || routes.length >= MOST_ROUTES) return;
    seen.add(keyOf(piece));
    routes.push({ piece, step, previous });
  };

  onRoute?.(routes[0]);
  // Breadth first: the loop also reaches the routes that it adds.
  for (const route of routes) {
    const landing = dropped(state, route.piece);
    if (!landed.has(keyOf(landing))) {
      landed.add(keyOf(landing));
      const footprint = footprintOf(landing);
      if (!footprints.has(footprint)) landings.push({ piece: landing, route });
      footprints.add(footprint);
    }
    for (const step of STEPS) {
      try {
        const piece = ask(state, route.piece, step);
        if (piece) visit(settle(piece), step, route);
      } catch (error) {
        if (!(error instanceof PluginFault)) throw error;
        return { landings, fault: { error, route: { piece: route.piece, step, previous: route } } };
      }
    }
    if (landing !== route.piece) visit(landing, 'land', route);
    if (stepsDown && landing !== route.piece) {
      // Above the stack one row is like another, so the search does not stop there.
      let above = route;
      for (let rows = above.piece.y + orientationOf(above.piece).bottom - stackHeight; rows > 1; rows--) {
        above = { piece: moved(above.piece, 0, -1), step: 'down', previous: above };
      }
      visit(moved(above.piece, 0, -1), 'down', above);
    }
  }
  return { landings };
}
