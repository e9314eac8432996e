// Small steps that plugins' scenario tests share.
import type { HeadlessGame } from 'minosmith';

/** Puts a piece in play at the cells given as 'x,y x,y …'. */
export function put(game: HeadlessGame, id: string, cells: string, rotation = 0): void {
  const points = cells.split(' ').map((cell) => cell.split(',').map(Number) as [number, number]);
  game.arrange({ piece: { id, rotation, cells: points } });
}

export function drop(game: HeadlessGame, id: string, cells: string, rotation = 0): void {
  put(game, id, cells, rotation);
  game.tap('hardDrop');
}

/** Drops an upright I down one column, from above any stack that a test builds. */
export function dropBar(game: HeadlessGame, x: number): void {
  drop(game, 'I', `${x},15 ${x},16 ${x},17 ${x},18`, 1);
}

/** Like `picture`, but a cell with a glyph shows it. */
export function glyphs(game: HeadlessGame): string[] {
  return game
    .picture()
    .map((row, index, { length }) =>
      [...row].map((mark, x) => game.cell(x, length - 1 - index)?.glyph ?? mark).join(''),
    );
}

const COLOR_OF: Record<string, string> = { '●': '#ec5f7a', '▲': '#f2c14e', '■': '#5b8cf0' };

/** Replaces the board with a picture of coloured glyphs, in which '#' is garbage. */
export function layOut(game: HeadlessGame, picture: string[]): void {
  const cellOf = (glyph: string) =>
    glyph === '#' ? { color: '#808080', tag: 'garbage' } : { color: COLOR_OF[glyph], glyph };
  const cells = picture.flatMap((row, fromTop) =>
    [...row].flatMap((glyph, x) => (glyph === '.' ? [] : { x, y: picture.length - 1 - fromTop, cell: cellOf(glyph) })),
  );
  game.arrange({ board: [], cells });
}
