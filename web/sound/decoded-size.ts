// The most that a sound file could decode to. A browser decodes a file whole, and the length in a header may be a lie,
// so this goes by how much the file could hold.

export const SAMPLE_RATE = 48_000;
/** MP3's lowest rate is 1,000 bytes a second, and it has up to two channels. */
const MP3_SAMPLES_A_BYTE = (2 * SAMPLE_RATE) / 1000;
/** Opus's longest packet. Vorbis's is shorter. */
const SAMPLES_A_PACKET = 5760;
const PLAIN_WAV = [1, 3, 6, 7];
const EXTENSIBLE_WAV = 0xfffe;

function has(file: DataView, at: number, text: string): boolean {
  for (let n = 0; n < text.length; n++)
    if (at + n >= file.byteLength || file.getUint8(at + n) !== text.charCodeAt(n)) return false;
  return true;
}

/** A file with a lower rate grows as it is brought up to ours. */
function stretchOf(rate: number): number {
  return Math.max(1, SAMPLE_RATE / rate);
}

function samplesOfWav(file: DataView): number {
  let at = 12;
  while (!has(file, at, 'fmt ')) at += 8 + 2 * Math.ceil(file.getUint32(at + 4, true) / 2);
  const tag = file.getUint16(at + 8, true);
  const format = tag === EXTENSIBLE_WAV ? file.getUint16(at + 32, true) : tag;
  if (!PLAIN_WAV.includes(format)) return Infinity;
  const bytesASample = format <= 3 ? file.getUint16(at + 22, true) / 8 : 1;
  return (file.byteLength / bytesASample) * stretchOf(file.getUint32(at + 12, true));
}

/** Pages are looked for everywhere, as a decoder skips what lies between them. */
function samplesOfOgg(file: DataView): number {
  let [packets, widest] = [0, 0];
  for (let at = 0; at < file.byteLength - 27; at++) {
    if (!has(file, at, 'OggS')) continue;
    const body = at + 27 + file.getUint8(at + 26);
    for (let lace = at + 27; lace < body; lace++) if (file.getUint8(lace) < 255) packets++;
    const beginsStream = file.getUint8(at + 5) & 2;
    if (has(file, body, 'OpusHead')) widest = Math.max(widest, file.getUint8(body + 9));
    else if (has(file, body, '\x01vorbis'))
      widest = Math.max(widest, file.getUint8(body + 11) * stretchOf(file.getUint32(body + 12, true)));
    else if (beginsStream) return Infinity;
  }
  return packets * SAMPLES_A_PACKET * widest || Infinity;
}

/** In all channels together. Infinity if there is no telling. */
export function mostSamplesIn(bytes: ArrayBuffer): number {
  const file = new DataView(bytes);
  try {
    if (has(file, 0, 'RIFF')) return samplesOfWav(file);
    if (has(file, 0, 'OggS')) return samplesOfOgg(file);
    return has(file, 0, 'ID3') || has(file, 0, '\xff') ? file.byteLength * MP3_SAMPLES_A_BYTE : Infinity;
  } catch (error) {
    if (error instanceof RangeError) return Infinity;
    throw error;
  }
}
