import { definePlugin, type Game, type Point } from 'minosmith/plugin';
import { PUZZLES } from './parts/pictures.ts';
import { isBetweenRounds, roundHooks, startRound, survivesMiss } from './parts/rounds.ts';

/** The widest picture and a column to spare, so that no row fills; the tallest, and room to turn above it. */
const LEAST_WIDTH = 1 + Math.max(...PUZZLES.map(({ picture }) => picture[0].length));
const LEAST_HEIGHT = 4 + Math.max(...PUZZLES.map(({ picture }) => picture.length));

let index = 0;
let unfilled: Point[] = [];
let strayed = false;

function outline(game: Game, cells: Point[]): void {
  const marks = cells.map(([x, y]) => ({ x, y, color: '#9aa5c455' }));
  unfilled = cells;
  game.overlay('picture', marks);
}

function play(game: Game): void {
  const { name, queue, picture } = PUZZLES[index];
  const left = Math.floor((game.board.width - picture[0].length) / 2);
  const cells = picture.flatMap((row, fromTop) =>
    [...row].flatMap((cell, x): Point[] => (cell === '#' ? [[left + x, picture.length - 1 - fromTop]] : [])),
  );
  strayed = false;
  startRound(game, [...queue], () => {
    game.show('Puzzle', `${index + 1}/${PUZZLES.length} ${name}`);
    outline(game, cells);
  });
}

export default definePlugin({
  id: 'puzzles',
  name: 'Picture puzzles',
  description: 'Fill each outline exactly, with just the pieces given.',
  howTo: 'Cover the outline exactly. A cell outside it costs a life.',
  playable: true,
  role: 'goal',
  base: 'guideline',
  options: {
    first: { label: 'First puzzle', default: 1, min: 1, max: PUZZLES.length, step: 1 },
    lives: { label: 'Lives', default: 20, min: 1, max: 99, step: 1 },
  },
  rules: { previews: 5 },
  ranking: { by: [['frames', 'low']], winnersOnly: true },
  ...roundHooks,
  ready(_event, game) {
    const isInSet = (id: string): boolean =>
      game.pieces.some((each) => each.id === id && each.states?.[0].length === 4);
    if (![...'IOTSZJL'].every(isInSet)) game.refuse('The puzzles need the seven tetrominoes, at their usual size.');
    if (game.rules.width < LEAST_WIDTH || game.rules.height < LEAST_HEIGHT) {
      game.refuse(`The puzzles need a board at least ${LEAST_WIDTH} wide and ${LEAST_HEIGHT} high.`);
    }
    index = game.options.first - 1;
    game.show('Lives', game.options.lives);
    play(game);
  },
  lock({ cells }, game) {
    const rest = unfilled.filter(([x, y]) => !cells.some((cell) => cell[0] === x && cell[1] === y));
    strayed = unfilled.length - rest.length < cells.length;
    outline(game, rest);
  },
  settled(_event, game) {
    // Between rounds, another plugin's clears change nothing.
    if (isBetweenRounds()) return;
    if (strayed) {
      if (survivesMiss(game, game.options.lives)) play(game);
    } else if (unfilled.length === 0) {
      game.announce(`${PUZZLES[index].name} built`);
      index++;
      if (index < PUZZLES.length) play(game);
      else game.end('won', 'Every picture built');
    }
  },
});
