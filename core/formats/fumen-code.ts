// Finds a fumen code in whatever was pasted: an address, a chat message or wrapped text.
import { decoder, type Page } from 'tetris-fumen';
import { Refusal } from '../errors.ts';
import { FUMEN_HEIGHT, FUMEN_WIDTH } from './fumen-pieces.ts';

const LONGEST = 200_000;
/** It ends at the first character that is no digit or line break, or where another code begins. */
const CODE = /[vmd](\d{3})@((?:(?![vmd]\d{3}@)[a-z\d+/?\s])*)(…|\.{3})?/i;

function damaged(): Refusal {
  return new Refusal('damaged', { what: 'fumen' }, 'This fumen code is damaged or cut short. Copy all of it again.');
}

/** An address inside another is escaped twice, and some sites put unseen break points into long words. */
function plainOf(text: string): string {
  return text
    .replace(/%(?:25)*([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\p{Cf}/gu, '');
}

/** A page's cells as letters, from the bottom row up. Damage shows only once they are read, as any kind of error. */
export function rowsOf({ field }: Page): string[][] {
  try {
    return Array.from({ length: FUMEN_HEIGHT }, (_, y) =>
      Array.from({ length: FUMEN_WIDTH }, (_, x) => field.at(x, y)),
    );
  } catch {
    throw damaged();
  }
}

function decoded(code: string): Page[] | undefined {
  try {
    const pages = decoder.decode(code);
    rowsOf(pages[pages.length - 1]);
    return pages;
  } catch {
    return undefined;
  }
}

/** At least one. Of several codes, the first is read. */
export function pagesIn(text: string): Page[] {
  if (text.length > LONGEST)
    throw new Refusal(
      'over-limit',
      { what: 'fumen', limit: LONGEST },
      'This fumen code is longer than the limit of 200,000 characters.',
    );
  const [, version, data, ellipsis] = CODE.exec(plainOf(text)) ?? [];
  if (!version) {
    throw new Refusal(
      'wrong-format',
      { what: 'fumen' },
      'There is no fumen code here: one begins with "v115@". For a shortened link, open it and copy the full address.',
    );
  }
  if (version !== '115' && version !== '110')
    throw new Refusal(
      'other-version',
      { what: 'fumen', found: version },
      `This fumen code is of version ${version}; only 115 and 110 can be read.`,
    );
  // A space is either a line break in the code, or the start of the words after it.
  const words = data.trim().split(/\s+/);
  const whole = ellipsis ? undefined : decoded(`v${version}@${words.join('')}`);
  const pages = whole ?? (words.length > 1 ? decoded(`v${version}@${words[0]}`) : undefined);
  if (!pages) throw damaged();
  return pages;
}
