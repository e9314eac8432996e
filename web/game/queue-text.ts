import { Refusal } from '../../core/errors.ts';
import type { Cell, DealtPiece } from '../../core/plugin-api.ts';

const SHOWN_IDS = 20;

/** Ids between spaces or commas, in either case. Ids of one letter need nothing between them. */
export function readPieces(text: string, ids: readonly string[]): string[] {
  const find = (word: string): string | undefined =>
    ids.find((id) => id === word) ?? ids.find((id) => id.toLowerCase() === word.toLowerCase());
  const words = text.match(/"[^"]+"|[^\s,]+/g) ?? [];
  return words.flatMap((word) => {
    const whole = find(word) ?? find(word.replace(/^"(.+)"$/, '$1'));
    const found = whole === undefined ? [...word].map(find) : [whole];
    if (found.every((id) => id !== undefined)) return found;
    const known = `${ids.slice(0, SHOWN_IDS).join(', ')}${ids.length > SHOWN_IDS ? ', …' : ''}`;
    throw new Refusal(
      'unknown-name',
      { kind: 'piece', name: word },
      `"${word}" is not made of this game's pieces: ${known}.`,
    );
  });
}

export function writePiece(id: string): string {
  return /[\s,]/.test(id) ? `"${id}"` : id;
}

/** For a game that colours its pieces: a digit for each cell, as `12 33`, or `T:1233` where there are several shapes. */
export function readPainted(
  text: string,
  shapes: ReadonlyMap<string, number>,
  colours: readonly Partial<Cell>[],
): DealtPiece[] {
  const ids = [...shapes.keys()];
  return (text.match(/(?:"[^"]+"|[^\s,])+/g) ?? []).flatMap((word) => {
    const [, name, digits] = /^(?:(.+):)?(\d+)$/.exec(word) ?? [];
    const [id, other] = name === undefined ? ids : readPieces(name, ids);
    if (digits === undefined || id === undefined || other !== undefined) {
      const example = `${ids.length > 1 ? `${writePiece(ids[0])}:` : ''}${'1'.repeat(shapes.get(ids[0]) ?? 1)}`;
      throw new Refusal(
        'wrong-value',
        { field: 'queue' },
        `Give each piece as the numbers of its colours, such as ${example}.`,
      );
    }
    const paint = [...digits].map((digit) => colours[Number(digit) - 1]);
    if (!paint.every(Boolean))
      throw new Refusal('wrong-value', { field: 'queue' }, `This game's colours are numbered 1 to ${colours.length}.`);
    const size = shapes.get(id) ?? 1;
    if (paint.length % size > 0)
      throw new Refusal(
        'wrong-value',
        { field: 'queue' },
        `"${word}" does not colour whole pieces: ${id} has ${size} cells.`,
      );
    return Array.from({ length: paint.length / size }, (_, i) => ({
      id,
      paint: paint.slice(i * size, (i + 1) * size),
    }));
  });
}
