// What a picture or sound file is, and how large, from its structure. Nothing is decoded.

export type Media = { type: string; extension: string } & ({ width: number; height: number } | { seconds: number });

class Bytes {
  readonly view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  has(at: number, text: string): boolean {
    return [...text].every((letter, n) => this.bytes[at + n] === letter.charCodeAt(0));
  }
}

function sizeOfWebp(file: Bytes): [width: number, height: number] | undefined {
  const word = (at: number): number => file.view.getUint32(at, true);
  if (file.has(12, 'VP8X')) return [(word(24) & 0xffffff) + 1, (word(26) >>> 8) + 1];
  if (file.has(12, 'VP8L')) return [(word(21) & 0x3fff) + 1, ((word(21) >>> 14) & 0x3fff) + 1];
  return file.has(12, 'VP8 ') ? [word(26) & 0x3fff, (word(26) >>> 16) & 0x3fff] : undefined;
}

/** Formats whose every block is one sample of each channel: whole numbers, floats, A-law, mu-law and "extensible". */
const PLAIN_WAV = [1, 3, 6, 7, 0xfffe];

function secondsOfWav(file: Bytes): number | undefined {
  const { view, bytes } = file;
  let bytesASecond = 0;
  for (let at = 12; at + 8 <= bytes.length; ) {
    const length = view.getUint32(at + 4, true);
    if (file.has(at, 'fmt ')) {
      const bytesASample = (view.getUint16(at + 10, true) * view.getUint16(at + 22, true)) / 8;
      const isPlain = PLAIN_WAV.includes(view.getUint16(at + 8, true));
      bytesASecond = isPlain ? view.getUint32(at + 12, true) * bytesASample : view.getUint32(at + 16, true);
    }
    // A recorder that writes as it goes leaves the length at its largest.
    if (file.has(at, 'data')) return bytesASecond ? Math.min(length, bytes.length - at - 8) / bytesASecond : undefined;
    at += 8 + length + (length % 2);
  }
  return undefined;
}

/** Streams may follow each other. Each page says how many samples its stream has reached. */
function secondsOfOgg(file: Bytes): number | undefined {
  const { view, bytes } = file;
  const streams = new Map<number, { rate: number; skipped: number; seconds: number }>();
  for (let at = 0; at + 27 <= bytes.length && file.has(at, 'OggS'); ) {
    const body = at + 27 + bytes[at + 26];
    const serial = view.getUint32(at + 14, true);
    if (bytes[at + 5] & 2) {
      if (file.has(body, '\x01vorbis'))
        streams.set(serial, { rate: view.getUint32(body + 12, true), skipped: 0, seconds: 0 });
      if (file.has(body, 'OpusHead'))
        streams.set(serial, { rate: 48_000, skipped: view.getUint16(body + 10, true), seconds: 0 });
    }
    const stream = streams.get(serial);
    const samples = Number(view.getBigInt64(at + 6, true));
    if (stream) stream.seconds = Math.max(stream.seconds, (samples - stream.skipped) / (stream.rate || 1));
    at = bytes.subarray(at + 27, body).reduce((end, length) => end + length, body);
  }
  return streams.size > 0 ? [...streams.values()].reduce((sum, { seconds }) => sum + seconds, 0) : undefined;
}

const MPEG_1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG_2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG_1_RATES = [44_100, 48_000, 32_000];
/** How far after its tags a file's first frame may lie. */
const MP3_PADDING = 4096;
/** The silence that an encoder puts in front, in samples. */
const MP3_DELAY = 1152;

function mp3FrameAt({ bytes }: Bytes, at: number): { length: number; seconds: number; rate: number } | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return undefined;
  const version = (bytes[at + 1] >> 3) & 3;
  const kilobits = (version === 3 ? MPEG_1_KILOBITS : MPEG_2_KILOBITS)[bytes[at + 2] >> 4];
  const rate = MPEG_1_RATES[(bytes[at + 2] >> 2) & 3] * [0.25, 0, 0.5, 1][version];
  if (!kilobits || !rate) return undefined;
  const samples = version === 3 ? 1152 : 576;
  return {
    length: Math.floor((samples * kilobits * 125) / rate) + ((bytes[at + 2] >> 1) & 1),
    seconds: samples / rate,
    rate,
  };
}

/** It counts the frames, as the length that a tag gives may be missing or untrue. */
function secondsOfMp3(file: Bytes): number | undefined {
  const { bytes } = file;
  let at = 0;
  while (file.has(at, 'ID3')) at += 10 + bytes.subarray(at + 6, at + 10).reduce((size, byte) => size * 128 + byte, 0);
  const beginsAt = (start: number): boolean => {
    const next = start + (mp3FrameAt(file, start)?.length ?? Number.NaN);
    return next === bytes.length || file.has(next, 'TAG') || mp3FrameAt(file, next) !== undefined;
  };
  for (const last = at + MP3_PADDING; !beginsAt(at); at++) if (at === last) return undefined;
  // An encoder adds its delay and a frame at each end, which must not push a sound of five minutes over the limit.
  const first = mp3FrameAt(file, at);
  let seconds = first ? -2 * first.seconds - MP3_DELAY / first.rate : 0;
  while (at < bytes.length) {
    const frame = mp3FrameAt(file, at);
    seconds += frame?.seconds ?? 0;
    at += frame?.length ?? 1;
  }
  return Math.max(0, seconds);
}

function inspect(file: Bytes): Media | undefined {
  const image = (extension: string, size: number[] | undefined): Media | undefined =>
    size && { extension, type: `image/${extension}`, width: size[0], height: size[1] };
  const sound = (extension: string, type: string, seconds: number | undefined): Media | undefined =>
    seconds === undefined ? undefined : { extension, type, seconds };
  if (file.has(0, '\x89PNG\r\n\x1a\n'))
    return image('png', file.has(12, 'IHDR') ? [file.view.getUint32(16), file.view.getUint32(20)] : undefined);
  if (file.has(0, 'RIFF') && file.has(8, 'WEBP')) return image('webp', sizeOfWebp(file));
  if (file.has(0, 'RIFF') && file.has(8, 'WAVE')) return sound('wav', 'audio/wav', secondsOfWav(file));
  if (file.has(0, 'OggS')) return sound('ogg', 'audio/ogg', secondsOfOgg(file));
  return otherKindOf(file.bytes) ? undefined : sound('mp3', 'audio/mpeg', secondsOfMp3(file));
}

/** undefined for any other kind of file, and for one that is cut short before it gives its size. */
export function mediaOf(bytes: Uint8Array): Media | undefined {
  try {
    return inspect(new Bytes(bytes));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

const OTHER_KINDS: [at: number, signature: string, name: string][] = [
  [0, '\xff\xd8\xff', 'a JPEG image'],
  [0, 'GIF8', 'a GIF image'],
  [0, 'fLaC', 'a FLAC sound'],
  [4, 'ftyp', 'an MP4, M4A, AVIF or HEIC file'],
  [0, '<', 'a web page or an SVG image'],
  [0, 'version https://git-lfs', 'a Git LFS pointer, and not the file itself'],
];

/** Names what people often save under the wrong name. */
export function otherKindOf(bytes: Uint8Array): string | undefined {
  const file = new Bytes(bytes);
  return bytes.length === 0 ? 'empty' : OTHER_KINDS.find(([at, signature]) => file.has(at, signature))?.[2];
}
