import { definePlugin, type Game, type Point } from 'minosmith/plugin';
import germs from './art/germs.webp';
import * as colors from './parts/colors.ts';
import { drawGround, notePlaces, showPops, tileOf } from './parts/pops.ts';

/** Hollow versions of the capsules' glyphs. */
const GERMS = ['○', '△', '□'].map((glyph, index) => ({
  color: colors.COLORS[index].color,
  edgeColor: '#ffffff',
  glyph,
  sprite: tileOf(germs, index),
  tag: 'germ',
  fixed: true,
}));
const FREE_ROWS = 5;
// biome-ignore format: one state to a line
const STATES: Point[][] = [
  [[0, 0], [1, 0]],
  [[0, 1], [0, 0]],
  [[1, 0], [0, 0]],
  [[0, 0], [0, 1]],
];

const glass = (): string => '#0b2429';

let stage = 0;
let germsThisTurn = 0;

function countGerms(game: Game): number {
  const { board } = game;
  const count = colors.cellsOn(board).filter(([x, y]) => board.get(x, y)?.tag === 'germ').length;
  game.show('Germs', count);
  return count;
}

function drawJar(game: Game): void {
  const { width, height } = game.rules;
  const neck = Math.max(0, width / 2 - 1.4);
  // biome-ignore format: down one side, and up the other
  const line: Point[] = [
    [neck, height], [neck, height - 0.25], [0.06, height - 0.6], [0.06, 0.06],
    [width - 0.06, 0.06], [width - 0.06, height - 0.6], [width - neck, height - 0.25], [width - neck, height],
  ];
  const marks = Array.from({ length: Math.ceil(height / 2) - 1 }, (_, n) => ({
    rect: [width - (n % 2 ? 0.9 : 0.5), 2 * n + 2, 0.9, 0.06] as const,
    fill: '#5fd0c955',
  }));
  drawGround(game, glass, [...marks, { line, stroke: '#5fd0c9', strokeWidth: 0.12 }]);
}

/** Empties the jar and scatters germs in it, four more for each level in a jar eight wide. */
function fillJar(game: Game, level: number): void {
  const { board } = game;
  for (const [x, y] of colors.cellsOn(board)) board.set(x, y, null);
  const rows = Math.min(game.rules.height - FREE_ROWS, 8 + Math.floor(level / 4));
  const places = Array.from(
    { length: rows * board.width },
    (_, n): Point => [n % board.width, Math.floor(n / board.width)],
  );
  const count = Math.ceil(Math.min((level * board.width) / 2, places.length * 0.8));
  for (let n = 0; n < count; n++) {
    const [[x, y]] = places.splice(Math.floor(game.random() * places.length), 1);
    // Unlike the germs two cells away, so that no three alike start in a line.
    const near = [board.get(x - 2, y), board.get(x + 2, y), board.get(x, y - 2), board.get(x, y + 2)];
    const inTurn = GERMS.map((_, index) => GERMS[(n + index) % GERMS.length]);
    const germ = inTurn.find(({ color }) => near.every((cell) => cell?.color !== color));
    if (germ) board.set(x, y, germ);
  }
  colors.setLevel(game, level);
  game.show('Jar', ++stage);
  countGerms(game);
}

export default definePlugin({
  id: 'capsules',
  name: 'Capsule Clinic',
  description: 'Line up four of a colour with two-tone capsules to rid each jar of its germs.',
  howTo: 'Line up four of a colour, across or down, through every germ in the jar.',
  playable: true,
  options: {
    level: { label: 'Starting level', subject: 'level', default: 1, min: 1, max: 20, step: 1 },
    jars: { label: 'Jars to win', default: 5, min: 1, max: 20, step: 1 },
  },
  use: ['level'],
  provides: { colors: (): colors.Colors => ({ count: GERMS.length }) },
  conflicts: ['colors', 'puzzle'],
  stats: { lines: { label: 'Matches' }, pieces: { label: 'Capsules' } },
  actions: { rotate180: { label: 'Flip the capsule' } },
  rules: {
    clearsRows: false,
    width: 8,
    height: 16,
    hiddenRows: 4,
    spawnRow: -1,
    previews: 1,
    hold: false,
    clearDelay: 20,
    look: 'joined',
  },
  pieces: [{ id: 'Capsule', states: STATES }],
  setup(event, game) {
    colors.setUpColors(event, 'Capsule');
    colors.setLevel(game, game.options.level);
  },
  ready(_event, game) {
    colors.checkColors(game);
    if (game.rules.height <= FREE_ROWS) game.refuse(`A jar of germs needs more than ${FREE_ROWS} rows.`);
    if (colors.cellsOn(game.board).length > 0) game.refuse('The germs need a board that starts empty.');
    fillJar(game, game.options.level);
    drawJar(game);
  },
  resized: (_event, game) => void drawJar(game),
  deal: colors.paint,
  rotate(event) {
    event.kicks = [...event.kicks, [-1, 0], [1, 0]];
  },
  clear(event, game) {
    colors.clearMatches(event, game, colors.findLines(game.board, [colors.ACROSS, colors.UP], 4));
    event.fall = event.cells.length > 0 ? 'groups' : 'none';
    notePlaces(event, game);
  },
  score(event, game) {
    // Each germ of one turn is worth twice the one before, up to the sixth.
    for (const { tag } of event.removed) {
      if (tag === 'germ') event.points += 100 * colors.levelOf(game) * 2 ** Math.min(germsThisTurn++, 5);
    }
    colors.labelChain(event);
    showPops(event, game, glass);
  },
  settled(_event, game) {
    germsThisTurn = 0;
    if (countGerms(game) > 0) return;
    game.announce('Jar clear');
    if (stage === game.options.jars) game.end('won', 'Every germ is gone');
    else fillJar(game, game.options.level + stage);
  },
});
