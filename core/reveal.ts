// Characters by which a stranger's text can look other than it is, written out as escapes.

/** Those that reorder the text around them, or end a line where none seems to end. */
export const REORDERING = /[\p{Bidi_Control}\u2028\u2029]/gu;

/** Those, and all that show as nothing. A carriage return by itself ends a comment. */
export const HIDDEN = /(?![\t\n]|\r\n)[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2028\u2029]/gu;

/** The escapes are those of both JavaScript and JSON. */
export function reveal(text: string, marks: RegExp = HIDDEN): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(marks, (mark) => mark.split('').map(escaped).join(''));
}
