import type { GameSettings } from 'minosmith';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';

/**
 * A game of one probe plugin on `base`, which by default has pieces and no hook at all.
 * The probe calls `say(value)`, and `said` collects the values.
 */
export async function probe(
  fields = '',
  {
    top = '',
    base = 'tetrominoes',
    after = '',
    ...settings
  }: { top?: string; base?: string; after?: string } & GameSettings = {},
) {
  const said = [];
  const log = (_plugin, text) => said.push(JSON.parse(text));
  const variant = [base, speaker('probe', fields, top), after].filter(Boolean).join('+');
  return Object.assign(await play(variant, { log, ...settings }), { said });
}

export function speaker(id: string, fields: string, top = ''): string {
  return plugin(
    id,
    fields,
    `const say = (value) => console.log(JSON.stringify(value ?? null)); const grey = { color: '#888' }; ${top}`,
  );
}

/** Hooks that say their own names. */
export function saying(...hooks: string[]): string {
  return hooks.map((hook) => `${hook}() { say('${hook}'); },`).join(' ');
}

/** Pieces for `arrange`, by their lowest left corner. */
export const square = (x, y) =>
  ({
    id: 'O',
    cells: [
      [x, y],
      [x + 1, y],
      [x, y + 1],
      [x + 1, y + 1],
    ],
  }) as never;
export const bar = (x, y) => ({ id: 'I', cells: [0, 1, 2, 3].map((dx) => [x + dx, y]) }) as never;
export const tee = (x, y) =>
  ({
    id: 'T',
    cells: [
      [x, y],
      [x + 1, y],
      [x + 2, y],
      [x + 1, y + 1],
    ],
  }) as never;

export const leftOf = (game) => Math.min(...game.piece.cells.map(([x]) => x));
export const rightOf = (game) => Math.max(...game.piece.cells.map(([x]) => x));
export const bottomOf = (game) => Math.min(...game.piece.cells.map(([, y]) => y));

/** How many frames pass until `done`. */
export function framesUntil(game, done: () => unknown, most = 5000): number {
  for (let frames = 0; frames <= most; frames++) {
    if (done()) return frames;
    game.tick();
  }
  throw new Error(`It did not happen in ${most} frames.`);
}

export function framesToLock(game): number {
  const { pieces } = game.stats;
  return framesUntil(game, () => game.stats.pieces > pieces);
}

/** Completes the bottom row of a board ten wide, under `above`. */
export function clearLine(game, above: string[] = []): void {
  game.arrange({ board: [...above, '######....'], piece: bar(6, 0) });
  game.tap('hardDrop');
}
