import { definePlugin, type Game } from 'minosmith/plugin';
import type { Garbage } from '../libraries/garbage.ts';
import { EXTRA_PIECES, GEM, ROCK, STAGES, TETROMINOES } from './parts/stages.ts';

/** Every rule that a stage may set, as it is in a stage that does not. */
const USUAL = { gravity: 1 / 50, hold: undefined, fadeAfter: undefined };

let stage = STAGES[0];
/** Stages that this player has ever cleared. */
let furthest = 0;
let [progress, placed] = [0, 0];

const numberOf = (game: Game): number => game.stats.stage ?? 1;

function enter(game: Game, number: number): void {
  const { board } = game;
  stage = STAGES[number - 1];
  [progress, placed] = [0, 0];
  game.stats.stage = number;
  game.piece = null;
  game.held = null;
  game.pieces = [...new Set(stage.pieces)].map((id) => game.definitionOf(id));
  game.queue = stage.inOrder ? stage.pieces.map((id) => ({ id })) : [];
  game.setRules({ ...USUAL, ...stage.rules });
  game.resize({ width: stage.size[0], height: stage.size[1] });
  const rows = [...(stage.picture ?? [])].reverse();
  for (let y = 0; y < board.height; y++) {
    for (let x = 0; x < board.width; x++) board.set(x, y, { '#': ROCK, '*': GEM }[rows[y]?.[x]] ?? null);
  }
  game.show('Goal', stage.goal);
  game.show('Progress', { value: 0, max: stage.target });
}

function choiceOf(number: number): { id: string; label: string; description: string } {
  const { name, goal } = STAGES[number - 1];
  return { id: String(number), label: name, description: `Stage ${number}. ${goal}.` };
}

function finishStage(game: Game): void {
  const number = numberOf(game);
  furthest = Math.max(furthest, number);
  game.save({ version: 1, cleared: furthest });
  game.stats.cleared = (game.stats.cleared ?? 0) + 1;
  game.stats.score += 1000 * number;
  if (number === STAGES.length) game.end('won', 'The summit is yours');
  else game.ask('stage', { title: `${stage.name} cleared`, choices: [choiceOf(number + 1)] });
}

export default definePlugin({
  id: 'journey',
  name: 'Journey',
  description: 'Twelve stages, each with its own board, pieces and goal. It remembers how far you got.',
  howTo: 'Meet each stage’s goal to open the next. You can start again from any stage that you have reached.',
  playable: true,
  use: ['tetrominoes', 'bag', 'srs', 't-spins', 'guideline-scoring', 'garbage'],
  needs: ['garbage'],
  conflicts: ['colors', 'puzzle', 'dig', 'board'],
  pieces: EXTRA_PIECES,
  stats: {
    stage: { label: 'Stage', names: ['', ...STAGES.map(({ name }, index) => `${index + 1}. ${name}`)] },
    cleared: { label: 'Stages cleared' },
  },
  ranking: {
    by: [
      ['cleared', 'high'],
      ['frames', 'low'],
    ],
  },
  ready(_event, game) {
    const isUsual = (id: string): boolean =>
      game.pieces.some((each) => each.id === id && each.states?.[0].length === 4);
    if (!TETROMINOES.every(isUsual)) game.refuse('The journey needs the seven tetrominoes, at their usual size.');
    const { cleared } = (game.saved ?? {}) as { cleared?: number };
    furthest = Number.isInteger(cleared) ? Math.max(0, Math.min(Number(cleared), STAGES.length)) : 0;
    game.stats.cleared = 0;
    const reached = Math.min(furthest + 1, STAGES.length);
    enter(game, reached);
    const choices = Array.from({ length: reached }, (_, back) => choiceOf(reached - back));
    if (reached > 1) game.ask('stage', { title: 'Where will you start?', choices });
  },
  choose({ choice }, game) {
    enter(game, Number(choice));
  },
  deal(event) {
    if (stage.inOrder) event.piece = null;
  },
  score(event, game) {
    progress = Math.min(stage.target, progress + stage.count(event, game));
    game.show('Progress', { value: progress, max: stage.target });
  },
  lock() {
    placed++;
  },
  settled(_event, game) {
    if (progress === stage.target) finishStage(game);
    else if (placed === stage.floodEvery) {
      placed = 0;
      game.service<Garbage>('garbage')?.raise(1);
    }
  },
});
