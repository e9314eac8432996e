import { lineAt } from '../stack/places.ts';
import { blank } from './code.ts';

const LOOKED_AHEAD = 100_000;
/** A loop, the head of a declared function, a call or a brace. */
const MARKS = /(?<![\w$.])(?:(for|while|do)\b|function\b[\s*]{0,9}[\w$]{0,64}\()|([\w$]\()|[{}]/g;

/**
 * QuickJS stops a loop as it jumps back, and then names the last thing that it placed before the loop began: a
 * call, an operator or the head of the function. This gives the line of the loop that follows, or else `line`.
 */
export function loopAfter(text: string, line: number): number {
  const rest = text.split('\n').slice(line - 1);
  const code = blank(rest.join('\n').slice(0, LOOKED_AHEAD));
  let depth = 0;
  /** The deepest block that the first line opened and that is still open. */
  let entered = 0;
  for (const { 0: mark, 1: loop, 2: call, index } of code.matchAll(MARKS)) {
    const onFirstLine = index < rest[0].length;
    if (mark === '{') depth++;
    if (mark === '}') depth--;
    entered = onFirstLine ? depth : Math.min(entered, depth);
    if (depth > entered) continue;
    if (loop) return line - 1 + lineAt(code, index);
    if (!onFirstLine && (call || depth < 0)) break;
  }
  return line;
}
