// What the built `sandbox.wasm` offers to the host. image/ writes it and machine.ts reads it.
import type { Hook } from './layout.ts';

export const MEMORY_PAGES = 256;
/** A stored game gets a quarter more, so that it still fits when a later guest takes more for itself. */
export const REPLAY_PAGES = 320;
export const PAGE_BYTES = 65_536;
export const ADDRESSES_SECTION = 'minosmith';

export type Pointer = number;
export type Entry = keyof typeof Hook | 'start' | 'fetchSet' | 'openMatch' | 'explain';

/** Where things lie in the memory that the image starts with. */
export interface Addresses {
  runtime: Pointer;
  context: Pointer;
  undefined: Pointer;
  entries: Record<Entry, Pointer>;
  shared: Pointer;
  /** The end of C's static data, which starts at 0. */
  dataEnd: Pointer;
  heapStart: Pointer;
  /** The word in which `sbrk` keeps the end of the heap. */
  heapEndAt: Pointer;
}

/** The two functions that the guest can call. */
export enum HostFunction {
  ask = 1,
  compile = 2,
}

/** QuickJS's own functions, by the names that quickjs-emscripten gives them, and those that metering adds. */
export interface Exports {
  fuel(): number;
  setFuel(fuel: number): void;
  stackPointer: WebAssembly.Global;
  malloc(bytes: number): Pointer;
  free(pointer: Pointer): void;
  QTS_Call(context: Pointer, callee: Pointer, self: Pointer, count: number, args: Pointer): Pointer;
  QTS_Eval(context: Pointer, code: Pointer, length: number, file: Pointer, detectModule: 0, flags: 0): Pointer;
  QTS_ResolveException(context: Pointer, result: Pointer): Pointer;
  QTS_FreeValuePointer(context: Pointer, value: Pointer): void;
  QTS_NewString(context: Pointer, text: Pointer): Pointer;
  QTS_GetString(context: Pointer, value: Pointer): Pointer;
  QTS_FreeCString(context: Pointer, text: Pointer): void;
  QTS_IsJobPending(runtime: Pointer): number;
}

/** Everything else that QuickJS imports (files, clocks, the environment) is bound to `unavailable`. */
export interface Imports {
  memory: WebAssembly.Memory;
  call(context: Pointer, self: Pointer, count: number, args: Pointer, id: HostFunction): Pointer;
  interrupt(): number;
  grow(): number;
  unavailable(): never;
}
