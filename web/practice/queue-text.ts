import { Refusal } from '../../core/errors.ts';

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
    throw new Refusal(`"${word}" is not made of this game's pieces: ${known}.`);
  });
}

export function writePiece(id: string): string {
  return /[\s,]/.test(id) ? `"${id}"` : id;
}
