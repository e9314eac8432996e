// Just enough of the WebAssembly binary format to read a module's sections and write them back.

export enum Section {
  custom = 0,
  type = 1,
  import = 2,
  function = 3,
  global = 6,
  export = 7,
  start = 8,
  code = 10,
  data = 11,
  dataCount = 12,
}

export class Reader {
  at = 0;
  constructor(readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++];
  }

  /** Also skips a signed number, whose value is then of no use. */
  unsigned(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** A length and that many bytes. */
  sized(): Uint8Array {
    const length = this.unsigned();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  name(): string {
    return new TextDecoder().decode(this.sized());
  }

  vector<T>(item: () => T): T[] {
    return Array.from({ length: this.unsigned() }, item);
  }
}

export type Bytes = Uint8Array | readonly number[];

export function join(parts: readonly Bytes[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

/** For values from 0 up. */
export function signed(value: number): number[] {
  return value < 0x40 ? [value] : [(value & 0x7f) | 0x80, ...signed(value >>> 7)];
}

export function sized(bytes: Bytes): Uint8Array {
  return join([unsigned(bytes.length), bytes]);
}

export function name(text: string): Uint8Array {
  return sized(new TextEncoder().encode(text));
}

export function vector(items: readonly Bytes[]): Uint8Array {
  return join([unsigned(items.length), ...items]);
}

const PREAMBLE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

export class Sections extends Map<Section, Uint8Array> {
  static read(wasm: Uint8Array): Sections {
    const sections = new Sections();
    const reader = new Reader(wasm.subarray(PREAMBLE.length));
    while (!reader.done) sections.set(reader.byte(), reader.sized());
    return sections;
  }

  reader(id: Section): Reader {
    const bytes = this.get(id);
    if (!bytes) throw new Error(`The module has no ${Section[id]} section.`);
    return new Reader(bytes);
  }

  /** Adds items to a section and returns the index of the first. */
  append(id: Section, items: readonly Bytes[]): number {
    const reader = this.reader(id);
    const count = reader.unsigned();
    this.set(id, join([unsigned(count + items.length), reader.bytes.subarray(reader.at), ...items]));
    return count;
  }

  write(): Uint8Array<ArrayBuffer> {
    return join([PREAMBLE, ...[...this].flatMap(([id, bytes]) => [[id], sized(bytes)])]);
  }
}
