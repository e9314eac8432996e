import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { openReplay } from 'minosmith';
import { expect, test } from 'vitest';
import { mediaOf } from '../../../core/compiler/media.ts';
import { writeReplay } from '../../../core/replay/file.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { loadPlugin } from '../../../host/plugins/files.ts';
import { folderWith, plugin, pluginText } from '../../support/files.ts';
import { play } from '../../support/game.ts';
import { png, wav } from '../../support/media.ts';

function importing(files: Record<string, Uint8Array | string>, fields = ''): string {
  const top = Object.keys(files).map((name, n) => `import f${n} from './${name}'; f${n};`);
  return folderWith({ 'index.ts': pluginText('art', fields, top.join('')), ...files });
}

/** Silent frames of MPEG-1 layer 3 at 32 kbit/s and 48 kHz, each 24 ms. */
const mp3 = (frames: number) =>
  Buffer.concat(Array(frames).fill(Buffer.concat([Buffer.from([0xff, 0xfb, 0x14, 0]), Buffer.alloc(92)])));

function opus(seconds: number) {
  const page = (flags: number, samples: number, body: Buffer) => {
    const head = Buffer.from(`OggS${'\0'.repeat(22)}\x01${String.fromCharCode(body.length)}`);
    head[5] = flags;
    head.writeBigInt64LE(BigInt(samples), 6);
    return Buffer.concat([head, body]);
  };
  return Buffer.concat([
    page(2, 0, Buffer.from(`OpusHead${'\0'.repeat(11)}`)),
    page(4, 48_000 * seconds, Buffer.alloc(3)),
  ]);
}

test.each([
  ['tone.mp3', 'audio/mpeg'],
  ['tone-vorbis.ogg', 'audio/ogg'],
  ['tone-opus.ogg', 'audio/ogg'],
  ['tone.wav', 'audio/wav'],
  ['lossy.webp', 'image/webp'],
  ['lossless.webp', 'image/webp'],
  ['clear.webp', 'image/webp'],
])("an encoder's %s is measured, and no start of it is an error", (name, type) => {
  const bytes = readFileSync(new URL(`../../fixtures/media/${name}`, import.meta.url));
  // An MP3 is measured up to one frame short.
  const seconds = expect.toSatisfy((found) => found > 0.42 && found < 0.55);
  const size = type.startsWith('image') ? { width: 30, height: 20 } : { seconds };
  expect(mediaOf(bytes)).toMatchObject({ type, ...size });
  for (let length = 0; length < 200; length++) mediaOf(bytes.subarray(0, length));
});

test('files at the limits load, under any case of extension', () => {
  const files = { 'wide.PNG': png(2048, 1), 'a.wav': wav(300), 'b.mp3': mp3(12_499), 'my tune é.ogg': opus(300) };
  expect(Object.keys(loadPlugin(importing(files)).source.assets)).toEqual(Object.keys(files));
});

test('five minutes of MP3 load at a low rate, where the delay of an encoder takes two frames', () => {
  const frameAt8kHz = Buffer.concat([Buffer.from([0xff, 0xe3, 0x18, 0xc0]), Buffer.alloc(68)]);
  const frames = Math.ceil((300 * 8000 + 1105) / 576) + 1;
  expect(() => loadPlugin(importing({ 'a.mp3': Buffer.concat(Array(frames).fill(frameAt8kHz)) }))).not.toThrow();
});

test.for([
  [{ 'a.png': png(1, 2049) }, '"a.png" is 1 by 2049 pixels; the limit is 2048'],
  [{ 'a.wav': wav(301) }, 'the limit is 5 minutes'],
  [{ 'a.mp3': mp3(12_600) }, 'the limit is 5 minutes'],
  [{ 'a.ogg': opus(301) }, 'the limit is 5 minutes'],
  [{ 'a.png': Buffer.alloc(9 << 20) }, 'the limit of 8 MB'],
  [Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.wav`, wav(290, n)])), 'with "4.wav"'],
  [{ 'a.png': wav() }, 'Its content is WAV: name it .wav'],
  [{ 'a.mp3': png() }, 'Its content is PNG'],
  [{ 'a.png': Buffer.from([0xff, 0xd8, 0xff, 0xe0]) }, 'It is a JPEG image'],
  [{ 'a.webp': '<svg onload="x"/>' }, 'an SVG image'],
  [{ 'a.mp3': 'ID3 and then only words' }, 'is not the MP3 file'],
  [{ 'a.ogg': '' }, 'It is empty'],
  [{ 'a.png': png().subarray(0, 18) }, 'damaged'],
  [{ 'a.jpg': 'x' }, 'cannot use that kind of file. A picture is a .png or .webp file'],
])('a file is refused at its import: %#', ([files, words]) => {
  const folder = importing(files);
  expect(() => loadPlugin(folder)).toThrow(words);
  expect(() => loadPlugin(folder)).toThrow('index.ts:2');
});

test('a picture outside the folder is refused, through a link too', () => {
  const folder = importing({ 'a.png': '' });
  rmSync(join(folder, 'a.png'));
  expect(() => loadPlugin(folder)).toThrow('no such file');
  symlinkSync(join(folderWith({ 'a.png': png() }), 'a.png'), join(folder, 'a.png'));
  expect(() => loadPlugin(folder)).toThrow("outside the plugin's own folder");
});

test("a file's content counts in the hash, and its folder does not", () => {
  const [one, same, other] = [8, 8, 9].map((size) => loadPlugin(importing({ 'a.png': png(size) })).hash);
  expect(same).toBe(one);
  expect(other).not.toBe(one);
});

test('a replay carries its assets, holds each to its hash, and plays without them', async () => {
  const folder = importing({ 'a.png': png(), 'b.wav': wav() });
  const game = await play(`guideline+${folder}`);
  rmSync(folder, { recursive: true });
  game.tap('hardDrop');
  const file = game.replay();
  const replay = readReplay(file);
  expect([...replay.assets.values()].map(Buffer.from)).toEqual([png(), wav()]);
  expect(() => readReplay(file.subarray(0, -1))).toThrow('cut short');
  expect(() => readReplay(file.with(-1, 7))).toThrow('altered');
  expect(() => readReplay(Buffer.concat([file, Buffer.alloc(1)]))).toThrow('follow its end');
  const bare = await openReplay(writeReplay({ ...replay, assets: undefined }));
  expect(bare.at(bare.frames).stats.pieces).toBe(1);
  expect([file[10], (await play('guideline')).replay()[10]]).toEqual([2, 1]);
});

test('a skin in a variant leaves its hash alone, and may not change a game', () => {
  const skin = importing({ 'a.png': png() }, 'skin: { cell: f0 }');
  const stack = resolveLocal(`guideline+${skin}`);
  expect(stack.hash).toBe(resolveLocal('guideline').hash);
  expect(() => resolveLocal(skin)).toThrow('is a skin and not a game');
  expect(stack.skin.cell).toMatch(/a\.png$/);
  expect(() => loadPlugin(plugin('x', 'skin: {}, tick() {}'))).toThrow('a skin cannot have "tick"');
  expect(() => loadPlugin(plugin('x', 'skin: { backdrap: 1 }'))).toThrow('Did you mean "backdrop"');
});
