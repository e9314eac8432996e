import { Refusal } from '../../core/errors.ts';

const LONGEST = 20;
/** On one character. */
export const MOST_MARKS = 5;
const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' });
/** Controls, and invisible marks that reorder text. Joiners and tags stay, as Persian and emoji need them. */
export const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Co}]|(?!\u200c|\u200d|[\u{e0020}-\u{e007f}])\p{Cf}/u;
export const VISIBLE = /(?![\p{Default_Ignorable_Code_Point}\u2800])[\p{L}\p{N}\p{P}\p{S}]/u;

/** Any script, and markup too: a name is only ever shown as text. */
export function checkName(value: unknown): string {
  const tooLong = new Refusal(
    'over-limit',
    { what: 'name', limit: LONGEST },
    `A name has at most ${LONGEST} characters.`,
  );
  if (String(value).length > 1000) throw tooLong;
  const name = String(value).normalize('NFC').replace(/\s+/g, ' ').trim();
  if (FORBIDDEN.test(name))
    throw new Refusal('wrong-value', { field: 'name' }, 'A name cannot hold control characters or invisible marks.');
  if (!VISIBLE.test(name))
    throw new Refusal('wrong-value', { field: 'name' }, 'A name needs at least one character that can be seen.');
  const characters = [...segmenter.segment(name)].map(({ segment }) => segment);
  if (characters.some((each) => [...each].length > 12 || (each.match(/\p{M}/gu)?.length ?? 0) > MOST_MARKS))
    throw new Refusal('wrong-value', { field: 'name' }, 'A name cannot pile that many marks on one character.');
  if (characters.length > LONGEST) throw tooLong;
  return name;
}

/** Two names with the same key count as one. */
export function nameKey(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase();
}
