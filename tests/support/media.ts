// Real picture and sound files, made on the spot.
import { crc32, deflateSync } from 'node:zlib';

type Pixel = readonly [red: number, green: number, blue: number, alpha: number];

function chunk(name: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(name), data]);
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

export function png(width = 8, height = width, pixel: (x: number, y: number) => Pixel = () => [255, 0, 255, 255]) {
  const head = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  head.writeUInt32BE(width);
  head.writeUInt32BE(height, 4);
  const rows = Buffer.alloc(height * (1 + 4 * width));
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) rows.set(pixel(x, y), y * (1 + 4 * width) + 1 + 4 * x);
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  return Buffer.concat([
    signature,
    chunk('IHDR', head),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** A tone, at 8,000 bytes a second. */
export function wav(seconds = 0.1, hertz = 440) {
  const rate = 8000;
  const length = Math.round(seconds * rate);
  const head = Buffer.from('RIFF....WAVEfmt ....................data....');
  for (const [at, value] of [
    [4, 36 + length],
    [16, 16],
    [20, 0x10001],
    [24, rate],
    [28, rate],
    [32, 0x80001],
    [40, length],
  ])
    head.writeUInt32LE(value, at);
  const samples = new Uint8Array(length).map((_, n) => 128 + 60 * Math.sin((2 * Math.PI * hertz * n) / rate));
  return Buffer.concat([head, samples]);
}
