import { Refusal } from '../../../core/errors.ts';
import { LONGEST_LINE } from '../../../core/match/chat.ts';
import { FORBIDDEN, MOST_MARKS, VISIBLE } from '../../store/names.ts';

const UNWANTED = new RegExp(FORBIDDEN, 'gu');
/** A joiner between two marks does not end a pile. */
const PILE = new RegExp(`((?:\\p{M}\\p{Cf}*){${MOST_MARKS}})[\\p{M}\\p{Cf}]+`, 'gu');

/** What a name may not hold is left out of a line, not refused: it comes with pasted text, where nobody can see it to delete it. */
export function checkLine(given: string): string {
  const tooLong = (): Refusal =>
    new Refusal('over-limit', { what: 'line', limit: LONGEST_LINE }, `A line has at most ${LONGEST_LINE} characters.`);
  if (given.length > 5 * LONGEST_LINE) throw tooLong();
  const plain = given.replace(/\s/g, ' ').replace(UNWANTED, '').normalize('NFC');
  const text = plain.replace(PILE, '$1').replace(/ +/g, ' ').trim();
  if (!VISIBLE.test(text))
    throw new Refusal('wrong-value', { field: 'text' }, 'A line needs at least one character that can be seen.');
  if ([...text].length > LONGEST_LINE) throw tooLong();
  return text;
}
