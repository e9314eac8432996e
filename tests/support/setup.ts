import fc from 'fast-check';
import { expect } from 'vitest';
import { SEED } from './seed.ts';

fc.configureGlobal({ seed: SEED });

// Left alone, `toMatchObject` takes a bare regular expression for an empty object, and the test cannot fail.
expect.addEqualityTesters([
  (actual, expected) => {
    if (expected instanceof RegExp && !(actual instanceof RegExp))
      throw new Error(`Write expect.stringMatching(${expected}) to match text.`);
  },
]);
