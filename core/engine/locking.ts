// A lock and the chain of clears that follows it.
import { LIMITS } from '../limits.ts';
import { NO_CELLS } from './board.ts';
import { cellsOf, orientationOf, type Placed } from './pieces.ts';
import type { Locked } from './plugins.ts';
import { REMOVED_STRIDE, type Removal, remove } from './removal.ts';
import { type Chain, LINES, PIECES, SCORE, type State } from './state.ts';
import { topOut } from './top-out.ts';

function writeCells(state: State, piece: Placed): void {
  const { color, edgeColor, sprite } = piece.kind.definition;
  const { flat } = orientationOf(piece);
  const cell = { color, edgeColor, sprite, group: state.nextGroup++ };
  for (let i = 0; i < flat.length; i += 2) {
    const paint = piece.paint?.[i / 2];
    state.board.set(piece.x + flat[i], piece.y + flat[i + 1], paint ? { ...cell, ...paint } : cell, state.frame);
  }
}

export function lock(state: State): void {
  const { board, journey, piece } = state;
  if (piece === null) return;
  if (journey.overlaps && !board.fits(piece)) {
    topOut(state, 'blocked');
    return;
  }
  const { lastMove, softDrop, hardDrop } = journey;
  const stuck = !board.fits(piece, 0, 1) && !board.fits(piece, -1, 0) && !board.fits(piece, 1, 0);
  const isAbove = piece.y + orientationOf(piece).bottom >= state.rules.height;
  writeCells(state, piece);
  state.piece = null;
  state.addToStat(PIECES, 1);
  const spin = state.plugins.lock(piece, lastMove, stuck);
  state.emit?.({ type: 'lock', frame: state.frame, id: piece.kind.id, cells: cellsOf(piece), spin });
  beginChain(state, { piece, spin, softDrop, hardDrop, isAbove });
}

export function beginChain(state: State, locked: Locked | null): void {
  state.chain = { locked, step: 0, rows: 0, wait: 0, over: false };
}

function score(state: State, locked: Locked | null, chain: number, removal: Removal): void {
  const { board } = state;
  // A hook may resize the board.
  const { width } = board;
  board.spared = removal.cells;
  const { points, labels } = state.plugins.score(locked, chain, removal);
  board.spared = NO_CELLS;
  state.addToStat(SCORE, points);
  state.emit?.({
    type: 'score',
    frame: state.frame,
    chain,
    spin: locked?.spin ?? 'none',
    rows: removal.rows,
    removed: Array.from({ length: removal.cells.length / REMOVED_STRIDE }, (_, n) => {
      const [index, style] = removal.cells.slice(n * REMOVED_STRIDE, (n + 1) * REMOVED_STRIDE);
      return { x: index % width, y: Math.floor(index / width), color: board.palette.get(style).color };
    }),
    boardEmpty: board.isEmpty(),
    points,
    labels: [...labels],
  });
}

function clearStep(state: State, chain: Chain): void {
  const { rows, cells, fall } = state.plugins.clear(chain.step, state.rules.clearsRows ? state.board.fullRows() : []);
  if (state.result) return;
  const removal = remove(state.board, rows, cells, fall);
  const anythingWent = removal.rows.length > 0 || removal.cells.length > 0;
  if (anythingWent && chain.step === LIMITS.chainSteps) {
    throw state.plugins.blame(
      {
        code: 'over-limit',
        values: { what: 'chain', limit: LIMITS.chainSteps },
        reason: `the chain never ends; the limit is ${LIMITS.chainSteps} steps.`,
      },
      'clear',
    );
  }
  state.addToStat(LINES, removal.rows.length);
  chain.rows += removal.rows.length;
  const locked = chain.step === 0 ? chain.locked : null;
  if (anythingWent || locked) score(state, locked, chain.step, removal);
  if (anythingWent) {
    chain.step++;
    chain.wait = state.rules.clearDelay;
  } else {
    chain.over = true;
  }
}

function endChain(state: State, { locked, rows, step }: Chain): void {
  state.plugins.settled(rows);
  state.chain = null;
  if (locked === null) return;
  state.spawnWait = state.rules.spawnDelay;
  if (step === 0 && locked.isAbove) topOut(state, 'lockedOut', locked.piece);
}

export function advanceChain(state: State, chain: Chain): void {
  if (chain.over) endChain(state, chain);
  else clearStep(state, chain);
}
