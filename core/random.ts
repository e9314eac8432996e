/** The start of the stream that `name` draws from, so that no stream disturbs another. */
export function streamSeed(seed: number, name: string): number {
  let hash = 0x811c9dc5;
  for (const character of `${seed}/${name}`) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
    hash ^= hash >>> 15;
  }
  return hash | 0;
}

const STEP = 0x3c6ef35f;

/** Numbers in [0, 1): a Weyl sequence through a 32-bit finaliser. Stored replays depend on every constant. */
export function createRandom(start: number): () => number {
  const { imul } = Math;
  let state = start | 0;
  return () => {
    state = (state + STEP) | 0;
    let bits = imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 0x1_0000_0000;
  };
}

/** The number that follows `drawn` others in that stream, for a caller whose state must be plain data. */
export function randomAfter(start: number, drawn: number): number {
  return createRandom(start + Math.imul(drawn, STEP))();
}
