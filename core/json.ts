import { Refusal } from './errors.ts';

const DEEPEST = 100;

/** `JSON.stringify` recurses, so a value that is kept as it came must not be deep enough to overflow the stack. */
export function checkDepth(value: unknown, field: string, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth === DEEPEST)
    throw new Refusal(
      'too-deep',
      { field, limit: DEEPEST },
      `${field} is nested too deeply; the limit is ${DEEPEST} levels.`,
    );
  for (const part of Object.values(value)) checkDepth(part, field, depth + 1);
}
