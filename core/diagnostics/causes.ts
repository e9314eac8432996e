// Advice that is the same whether a parser or QuickJS came upon the mistake.
import type { Facts } from '../stack/facts.ts';

export const UNSUPPORTED = {
  fence: 'this line is a Markdown fence, not code. Remove it, and the one at the end.',
  await: 'await cannot be used, as nothing is async in a game. Use game.after(frames, callback) to act later.',
  'import.meta': 'import.meta cannot be used: a plugin does not know where it is. It can import a .json file.',
  exports: 'the name "exports" is taken. Choose another.',
} as const;

/** Why `name` has no value, if it is among the `types` that were stripped. */
export function typeNamed(types: Facts['types'], name: string): string | undefined {
  const word = types?.find(([declared]) => declared === name)?.[1];
  if (word === 'namespace') return 'A namespace is stripped with the types. Use an object, or a file of its own.';
  return word && 'It is only a type. To pass one on, write: export type { … }';
}
