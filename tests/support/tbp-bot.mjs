// A small bot for the Tetris Bot Protocol that keeps its own board, so it plays well only if told the truth.
// Its argument picks a way to misbehave, or is the JSON of the moves to suggest.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const mode = process.argv[2] ?? 'honest';
const NORTH = {
  I: '-10 00 10 20',
  O: '00 10 01 11',
  T: '-10 00 10 01',
  S: '-10 00 01 11',
  Z: '-11 01 00 10',
  J: '-11 -10 00 10',
  L: '-10 00 10 11',
};
const FACINGS = ['north', 'east', 'south', 'west'];
const say = (message) => console.log(JSON.stringify(message));
let game;
let starts = 0;
let questions = 0;

function cellsOf({ type, orientation, x, y }) {
  return NORTH[type].split(' ').map((cell) => {
    let [dx, dy] = [Number(cell.slice(0, -1)), Number(cell.at(-1))];
    for (let turn = 0; turn < FACINGS.indexOf(orientation); turn++) [dx, dy] = [dy, -dx];
    return [x + dx, y + dy];
  });
}

function suggest() {
  const fits = (location) => cellsOf(location).every(([x, y]) => game.board[y]?.[x] === null);
  const options = [];
  for (const type of [game.queue[0], game.hold ?? game.queue[1]]) {
    for (const orientation of FACINGS) {
      for (let x = 0; x < 10; x++) {
        const location = { type, orientation, x, y: 24 };
        if (!fits(location)) continue;
        while (fits({ ...location, y: location.y - 1 })) location.y--;
        const cells = cellsOf(location);
        const gaps = cells.filter(
          ([cx, cy]) => game.board[cy - 1]?.[cx] === null && !cells.some(([ox, oy]) => ox === cx && oy === cy - 1),
        );
        options.push({ location, spin: 'none', cost: 12 * gaps.length + cells.reduce((sum, [, y]) => sum + y, 0) });
      }
    }
  }
  return options.sort((a, b) => a.cost - b.cost);
}

function play({ location }) {
  const current = game.queue.shift();
  if (location.type !== current) {
    if (game.hold === null) game.queue.shift();
    game.hold = current;
  }
  for (const [x, y] of cellsOf(location)) game.board[y][x] = location.type;
  game.board = game.board.filter((row) => row.includes(null));
  while (game.board.length < 40) game.board.push(Array(10).fill(null));
}

const answers = {
  rules: () => say(mode === 'fussy' ? { type: 'error', reason: 'unsupported_rules' } : { type: 'ready' }),
  start(message) {
    game = message;
    if (++starts > 1 && mode === 'one-start') process.exit(9);
  },
  new_piece: ({ piece }) => game.queue.push(piece),
  play: ({ move }) => play(move),
  quit: () => mode === 'hang' || process.exit(0),
  suggest() {
    if (mode === 'hang') return setInterval(() => {}, 1000);
    if (mode === 'babble') return console.log('thinking...');
    questions++;
    // It has found something only by the third time that it is asked.
    if (mode === 'slow' && questions % 3 > 0) return say({ type: 'suggestion', moves: [] });
    if (mode === 'best-only') return say({ type: 'suggestion', moves: suggest().slice(0, 1) });
    if (mode === 'die') {
      console.error('out of ideas');
      process.exit(3);
    }
    say({ type: 'weather', sunny: true });
    say({ type: 'suggestion', moves: mode.startsWith('[') ? JSON.parse(mode) : suggest() });
  },
};

if (process.env.BOT_PID_FILE) writeFileSync(process.env.BOT_PID_FILE, String(process.pid));
say({ type: 'info', name: 'Plain', version: '1', author: 'Minosmith', features: [] });
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  answers[message.type]?.(message);
}
