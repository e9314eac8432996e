import { type Board, definePlugin, type Game } from 'minosmith/plugin';
import { changeRow, rowOf } from './parts/rows.ts';

const BANKED = { color: '#e9f1ff', glyph: '✦', tag: 'banked', fixed: true };
const options = {
  lines: { label: 'Lines to fill the meter', default: 12, min: 1, max: 100, step: 1 },
  seconds: { label: 'Seconds in a full meter', default: 15, min: 1, max: 60, step: 1 },
};
type TimeStop = Game<typeof options>;

/** In frames of stopped time. */
let charge = 0;
let linesCounted = 0;
/** Set while time stands still. */
let stopDraining: (() => void) | null = null;
let releasing = false;

function setCharge(game: TimeStop, frames: number): void {
  const { lines, seconds } = game.options;
  charge = Math.max(0, Math.min(frames, seconds * 60));
  game.show('Time stop', { value: Math.floor((charge * lines) / (seconds * 60)), max: lines });
}

/** Sinks a full row to the floor, or onto the highest fixed cell, which could not follow the row down later. */
function bank(board: Board, y: number): void {
  let floor = y;
  while (floor > 0 && !rowOf(board, floor - 1).some((cell) => cell?.fixed)) floor--;
  board.removeRow(y);
  board.insertRow(Array(board.width).fill(BANKED), floor);
}

function resume(game: TimeStop): void {
  stopDraining?.();
  stopDraining = null;
  setCharge(game, 0);
  game.setRules({ gravityFactor: undefined });
  for (let y = 0; y < game.board.height; y++) {
    if (game.board.get(0, y)?.tag !== BANKED.tag) continue;
    changeRow(game.board, y, () => ({ ...BANKED, fixed: false }));
    releasing = true;
  }
  if (releasing) game.runClears();
}

export default definePlugin({
  id: 'time-stop',
  name: 'Time stop',
  description: 'Lines fill a meter; spend it to stop gravity and bank full rows, which then clear all at once.',
  howTo: 'Clear lines to fill the meter, then stop time and fill as many rows as you can.',
  category: 'Clearing',
  options,
  actions: { timeStop: { label: 'Stop time', key: 'KeyV' } },
  ready(_event, game) {
    setCharge(game, 0);
  },
  input({ action, down }, game) {
    if (action !== 'timeStop' || !down || stopDraining || charge === 0) return;
    game.setRules({ gravityFactor: 0 });
    game.announce('Time stop');
    stopDraining = game.every(6, () => {
      setCharge(game, charge - 6);
      if (charge === 0) resume(game);
    });
  },
  lock(_event, { board, rules }) {
    if (!stopDraining || !rules.clearsRows) return;
    for (let y = 0; y < board.height; y++) {
      if (board.blocked(0, y) && rowOf(board, y).every((cell) => cell && !cell.fixed)) bank(board, y);
    }
  },
  settled(_event, game) {
    const { lines, seconds } = game.options;
    const cleared = game.stats.lines - linesCounted;
    linesCounted = game.stats.lines;
    if (cleared > 0 && !stopDraining && !releasing)
      setCharge(game, charge + Math.ceil((cleared * seconds * 60) / lines));
    releasing = false;
  },
  topOut(event, game) {
    if (!stopDraining) return;
    resume(game);
    if (releasing) event.cancel = true;
  },
});
