import { expect, test } from 'vitest';
import { mostSamplesIn } from '../../web/sound/decoded-size.ts';
import { wav } from '../support/media.ts';

const samplesIn = (...parts: Buffer[]) => mostSamplesIn(Uint8Array.from(Buffer.concat(parts)).buffer);

/** A page that claims to have reached no time at all. */
function oggPage(packets: string[], begins = false): Buffer {
  const head = Buffer.alloc(27);
  head.write('OggS');
  head[5] = begins ? 2 : 0;
  head[26] = packets.length;
  return Buffer.concat([head, Buffer.from(packets.map(({ length }) => length)), Buffer.from(packets.join(''))]);
}

test('a WAV counts by its bytes at the rate that it is decoded to, whatever length it gives', () => {
  const file = wav(2);
  file.writeUInt32LE(1, 40);
  expect(samplesIn(file) / 48_000).toBeCloseTo(2, 1);
});

test('an Ogg counts by its packets and channels, whatever time it gives', () => {
  const page = oggPage(Array(250).fill('xx'));
  const samples = samplesIn(oggPage(['OpusHead\x01\x02'], true), page, Buffer.from('junk'), page);
  expect(samples / 48_000 / 2).toBeCloseTo(500 * 0.12, 0);
});

test.each([
  ['a compressed WAV', wav().fill(0x55, 20, 21)],
  ['a WAV that is cut short', wav().subarray(0, 22)],
  ['an Ogg with another coding', Buffer.concat([oggPage(['OpusHead\x01\x01'], true), oggPage(['\x7fFLAC'], true)])],
  ['an empty file', Buffer.alloc(0)],
])('%s is never decoded whole', (_, file) => {
  expect(samplesIn(file)).toBe(Infinity);
});
