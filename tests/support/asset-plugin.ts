// A plugin with a picture and a sound, as files and as an upload.
import { createHash } from 'node:crypto';
import { pluginText } from './files.ts';
import { png, wav } from './media.ts';

export const hashOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** Another picture for each number. */
export const picture = (shade: number) => png(16, 16, (x, y) => [shade, 16 * x, 16 * y, 255]);

const IMPORTS = "import gem from './gem.png'; import pop from './sounds/pop.wav';";

/** A game that is over at its first lock, unless `fields` replace that. */
export function gemFiles(
  id: string,
  gem = picture(0),
  pop = wav(),
  fields = "settled(_, game) { game.end('won', 'done'); }",
) {
  const text = pluginText(
    id,
    `playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },
    ready(_, game) { game.draw('gem', [{ sprite: gem, at: [1, 1], size: [4, 4] }]); },
    lock(_, game) { game.play(pop); }, ${fields}`,
    IMPORTS,
  );
  return { 'index.ts': text, 'gem.png': gem, 'sounds/pop.wav': pop };
}

export function skinFiles(id: string, gem = picture(1), pop = wav(0.2)) {
  const text = pluginText(id, 'skin: { cell: gem, sounds: { lock: pop } }', IMPORTS);
  return { 'index.ts': text, 'gem.png': gem, 'sounds/pop.wav': pop };
}

export function inFolder<T>(folder: string, files: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

/** The body of `POST /api/mods`. */
export function uploadOf({ 'index.ts': text, ...media }) {
  const files = Object.entries<Buffer>(media);
  const hashes = Object.fromEntries(files.map(([path, bytes]) => [path, hashOf(bytes)]));
  return {
    source: { entry: 'index.ts', files: { 'index.ts': text }, assets: hashes },
    assets: Object.fromEntries(files.map(([, bytes]) => [hashOf(bytes), bytes.toString('base64')])),
  };
}

/** A picture that does not compress, of just under `megabytes`. */
export function noise(megabytes: number, seed: number) {
  let state = seed + 1;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state >>> 24;
  };
  return png(1024, Math.floor(megabytes * 255), () => [next(), next(), next(), next()]);
}
