// Builds sandbox.wasm: the stock QuickJS, metered, with the guest already running in its initial memory.
// So opening a game is one instantiation, and every game on every machine starts from the same bytes.
import { ADDRESSES_SECTION } from '../abi.ts';
import { boot } from './boot.ts';
import { inline } from './inline.ts';
import { meter } from './meter.ts';
import { join, name, Section, Sections, signed, sized, unsigned, vector } from './wasm.ts';

const [FUNCTION, MEMORY, GLOBAL] = [0, 2, 3];
const BLOCK = 256;

/** The stack pointer is the first global, a mutable i32 that starts at a constant. */
function readStackTop(sections: Sections): number {
  const reader = sections.reader(Section.global);
  reader.unsigned();
  reader.at += 3;
  return reader.unsigned();
}

/** Returns the names of those that are functions. */
function renameImports(sections: Sections, names: ReadonlyMap<string, string>): string[] {
  const reader = sections.reader(Section.import);
  const functions: string[] = [];
  const imports = reader.vector(() => {
    reader.name();
    const field = names.get(reader.name()) ?? 'unavailable';
    const start = reader.at;
    const kind = reader.byte();
    if (kind === FUNCTION) functions.push(field);
    const hasMaximum = kind === MEMORY && reader.unsigned() === 1;
    reader.unsigned();
    if (hasMaximum) reader.unsigned();
    return join([name('host'), name(field), reader.bytes.subarray(start, reader.at)]);
  });
  sections.set(Section.import, vector(imports));
  return functions;
}

function renameExports(sections: Sections, names: ReadonlyMap<string, string>, added: Record<string, number>): void {
  const reader = sections.reader(Section.export);
  const exports = reader
    .vector(() => ({ field: names.get(reader.name()), kind: reader.byte(), index: reader.unsigned() }))
    .concat(Object.entries(added).map(([field, index]) => ({ field, kind: FUNCTION, index })))
    .concat({ field: 'stackPointer', kind: GLOBAL, index: 0 })
    .flatMap(({ field, kind, index }) => (field ? [join([name(field), [kind], unsigned(index)])] : []));
  sections.set(Section.export, vector(exports));
}

/** Blocks of zeros are left out, so that their pages cost a game nothing until it uses them. */
function writeData(sections: Sections, memory: Uint8Array): void {
  const isUsed = (at: number): boolean => memory.subarray(at, at + BLOCK).some((byte) => byte !== 0);
  const segments: Uint8Array[] = [];
  for (let at = 0; at < memory.length; at += BLOCK) {
    const start = at;
    while (isUsed(at)) at += BLOCK;
    if (at > start) segments.push(join([[0, 0x41, ...signed(start), 0x0b], sized(memory.subarray(start, at))]));
  }
  sections.set(Section.data, vector(segments));
  sections.delete(Section.dataCount);
  // The start function has run, and would wipe what it set up.
  sections.delete(Section.start);
}

export async function buildImage(stock: Uint8Array<ArrayBuffer>, guest: string): Promise<Uint8Array> {
  const sections = Sections.read(stock);
  const { memory, addresses, exportNames, importNames } = await boot(stock, guest, readStackTop(sections));
  const imported = renameImports(sections, importNames);
  const added = meter(sections, imported);
  inline(sections, imported.length);
  renameExports(sections, exportNames, added);
  writeData(sections, memory);
  sections.set(Section.custom, join([name(ADDRESSES_SECTION), new TextEncoder().encode(JSON.stringify(addresses))]));
  return sections.write();
}
