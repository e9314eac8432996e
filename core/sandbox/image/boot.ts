// Starts the stock QuickJS once, at build time, and loads the guest into it.
import { type QuickJSEmscriptenModule, RELEASE_SYNC } from 'quickjs-emscripten';
import {
  type Addresses,
  type Entry,
  type Exports,
  HostFunction,
  type Imports,
  MEMORY_PAGES,
  type Pointer,
} from '../abi.ts';
import { Hook, SHARED_BYTES } from '../layout.ts';

/** About 5.7 plain calls fit in a KiB. Much more than this and a Web Worker's own stack overflows first. */
const STACK_BYTES = 96 * 1024;
/** The stock build reserves this much for a stack. The shared block takes the end that is never reached. */
const RESERVED_STACK_BYTES = 5 * 1024 * 1024;
const UNEXPECTED_HEAP = 'This build of QuickJS does not keep its heap as the sandbox expects.';

/** Needed at boot only. */
interface BootExports extends Exports {
  QTS_NewRuntime(): Pointer;
  QTS_NewContext(runtime: Pointer, intrinsics: 0): Pointer;
  QTS_RuntimeSetMaxStackSize(runtime: Pointer, bytes: number): void;
  QTS_RuntimeEnableInterruptHandler(runtime: Pointer): void;
  QTS_GetUndefined(): Pointer;
  QTS_NewArrayBuffer(context: Pointer, bytes: Pointer, length: number): Pointer;
  QTS_NewFunction(context: Pointer, name: Pointer, length: number, isConstructor: 0, id: HostFunction): Pointer;
  QTS_GetProp(context: Pointer, object: Pointer, key: Pointer): Pointer;
}

export interface Booted {
  memory: Uint8Array;
  addresses: Addresses;
  /** Readable names for the stock build's minified ones. */
  exportNames: Map<string, string>;
  importNames: Map<string, keyof Imports>;
}

/** Emscripten's imports have no names left, but their code shows what they are. */
function nameImport(value: WebAssembly.ImportValue): keyof Imports {
  if (value instanceof WebAssembly.Memory) return 'memory';
  const code = String(value);
  if (code.includes('.callFunction(')) return 'call';
  if (code.includes('.shouldInterrupt(')) return 'interrupt';
  return code.includes('.grow(') ? 'grow' : 'unavailable';
}

async function instantiate(wasm: Uint8Array<ArrayBuffer>, memory: WebAssembly.Memory) {
  const importNames = new Map<string, keyof Imports>();
  let initialWords = new Int32Array();
  let minified: WebAssembly.Exports = {};
  const load = (await RELEASE_SYNC.importModuleLoader()) as (options: object) => Promise<QuickJSEmscriptenModule>;
  const module = await load({
    wasmMemory: memory,
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      const functions = Object.values(imports)[0];
      for (const [key, value] of Object.entries(functions)) {
        importNames.set(key, nameImport(value));
        // No clock, locale or path of the building machine gets into the image.
        if (importNames.get(key) === 'unavailable') functions[key] = () => 0;
      }
      const instance = new WebAssembly.Instance(new WebAssembly.Module(wasm), imports);
      minified = instance.exports;
      initialWords = new Int32Array(memory.buffer).slice();
      done(instance);
    },
  });
  Object.assign(module, { callbacks: { shouldInterrupt: () => 0 } });
  const exportNames = new Map<string, string>();
  const exports: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(module)) {
    const key = Object.keys(minified).find((each) => minified[each] === value);
    if (key === undefined) continue;
    exportNames.set(key, name.slice(1));
    exports[name.slice(1)] = value;
  }
  return { c: exports as unknown as BootExports, exportNames, importNames, initialWords };
}

/** Of a chunk in dlmalloc's heap, whose second word is its size and three flags. A free one begins with its links. */
const CHUNK = { inUse: 2, flags: 7, linkBytes: 32, lastBytes: 64 };

/** What compiling the guest left behind would be a seventh of a player's download. */
function clearFreeChunks(words: Int32Array, start: Pointer, end: Pointer): void {
  for (let at = start; at < end - CHUNK.lastBytes; ) {
    const head = words[at / 4 + 1];
    const size = head & ~CHUNK.flags;
    if (size <= 0 || at + size > end) throw new Error(UNEXPECTED_HEAP);
    if (!(head & CHUNK.inUse)) words.fill(0, (at + CHUNK.linkBytes) / 4, (at + size) / 4);
    at += size;
  }
}

/** `guest` is the text of a function from the shared buffer and the host's functions to the entry points. */
export async function boot(wasm: Uint8Array<ArrayBuffer>, guest: string, stackTop: Pointer): Promise<Booted> {
  const wasmMemory = new WebAssembly.Memory({ initial: MEMORY_PAGES, maximum: MEMORY_PAGES });
  const { c, exportNames, importNames, initialWords } = await instantiate(wasm, wasmMemory);
  const memory = new Uint8Array(wasmMemory.buffer);
  const words = new Int32Array(wasmMemory.buffer);
  const dataEnd = stackTop - RESERVED_STACK_BYTES;
  const staticWords = initialWords.subarray(0, dataEnd / 4);

  const runtime = c.QTS_NewRuntime();
  const context = c.QTS_NewContext(runtime, 0);
  const undefinedValue = c.QTS_GetUndefined();
  const text = (value: string): Pointer => {
    const bytes = new TextEncoder().encode(`${value}\0`);
    const pointer = c.malloc(bytes.length);
    memory.set(bytes, pointer);
    return pointer;
  };
  const orThrow = (result: Pointer): Pointer => {
    const error = c.QTS_ResolveException(context, result);
    if (error === 0) return result;
    const message = c.QTS_GetString(context, error);
    throw new Error(
      `The guest failed to start: ${new TextDecoder().decode(memory.subarray(message, memory.indexOf(0, message)))}`,
    );
  };

  const code = text(guest);
  const main = orThrow(c.QTS_Eval(context, code, memory.indexOf(0, code) - code, text('minosmith'), 0, 0));
  c.free(code);
  const args = c.malloc(12);
  words.set(
    [
      c.QTS_NewArrayBuffer(context, dataEnd, SHARED_BYTES),
      c.QTS_NewFunction(context, text('ask'), 1, 0, HostFunction.ask),
      c.QTS_NewFunction(context, text('compile'), 1, 0, HostFunction.compile),
    ],
    args / 4,
  );
  const guestEntries = orThrow(c.QTS_Call(context, main, undefinedValue, 3, args));
  // It holds the text of the whole guest.
  c.QTS_FreeValuePointer(context, main);
  const names = [
    ...Object.values(Hook).filter((name) => typeof name === 'string'),
    'start',
    'fetchSet',
    'openMatch',
    'explain',
  ];
  const entries = Object.fromEntries(
    names.map((name) => [name, c.QTS_GetProp(context, guestEntries, c.QTS_NewString(context, text(name)))]),
  ) as Record<Entry, Pointer>;
  c.QTS_RuntimeSetMaxStackSize(runtime, STACK_BYTES);
  c.QTS_RuntimeEnableInterruptHandler(runtime);

  // The heap starts where the stack ends, so `sbrk`'s word is the one that began there and has since risen.
  const risen = [...staticWords.keys()].filter((i) => staticWords[i] === stackTop && words[i] > stackTop);
  if (risen.length !== 1) throw new Error(UNEXPECTED_HEAP);
  memory.fill(0, dataEnd + SHARED_BYTES, stackTop);
  clearFreeChunks(words, stackTop, words[risen[0]]);
  const heap = { dataEnd, heapStart: stackTop, heapEndAt: risen[0] * 4 };
  const addresses = { runtime, context, undefined: undefinedValue, entries, shared: dataEnd, ...heap };
  return { memory, addresses, exportNames, importNames };
}
