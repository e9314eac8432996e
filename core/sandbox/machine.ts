// One QuickJS instance with fixed memory, run under fuel.

import type { FaultKind } from '../errors.ts';
import { type Addresses, type Exports, HostFunction, MEMORY_PAGES, type Pointer } from './abi.ts';
import { gauge, PORTION } from './gauge.ts';
import { type Instance, returnInstance, takeInstance } from './instances.ts';
import { type SharedBlock, viewShared, Word } from './layout.ts';
import { copyPages, type Pages, writePages } from './pages.ts';

/** The compiled `sandbox.wasm`. Compile it once; every game gets an instance of its own. */
export type Sandbox = WebAssembly.Module;

/** How the host answers the guest. */
export interface Host {
  /** The id of the plugin that is running, or that ran last. */
  running(): string;
  ask(request: string): string;
  /** Returns the text of an expression, and the file name to show in stack traces. */
  compile(request: string): { code: string; file: string };
}

/** All that the guest can change, but for the board and the stats, which the engine saves. */
export interface SavedMachine {
  data: Pages;
  heap: Pages;
  /** The start of the shared block's words. The list that follows lasts only for one event. */
  event: Int32Array;
}

export interface Failure {
  kind: FaultKind;
  /** An exception that is still in the instance, if the instance can be asked about it. */
  error?: Pointer;
  /** What stopped the instance from outside QuickJS, when that is not one of our own limits. */
  cause?: unknown;
}

/**
 * Fuel beyond the budget. While it lasts QuickJS's interrupt handler can stop a plain loop with an
 * exception, which knows its line. Whatever ignores the handler runs into the trap.
 */
const MARGIN = 2_000_000;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Machine {
  readonly shared: SharedBlock;
  readonly addresses: Addresses;
  /** Fuel used by the last `run`. */
  used = 0;
  private readonly c: Exports;
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly instance: Instance;
  /** The fuel that the instance has yet to be given, and what was left at the last report to the gauge. */
  private spare = 0;
  private reportedAt = 0;
  private outOfMemory = false;
  /** False during a run, and for good after one that failed. */
  private sound = true;
  private highestHeapEnd = 0;
  private saved: SavedMachine = { data: [], heap: [], event: new Int32Array() };

  constructor(
    private readonly sandbox: Sandbox,
    private readonly host: Host,
    pages = MEMORY_PAGES,
  ) {
    const instance = takeInstance(sandbox, pages);
    instance.callbacks = {
      call: (_context, _self, count, args, id) => (count === 1 ? this.answer(id, args) : 0),
      interrupt: () => {
        if (this.spare > 0 && this.c.fuel() < 0) this.setFuel(this.report());
        return this.fuelLeft() < 0 ? 1 : 0;
      },
      grow: () => {
        // Thrown through QuickJS, past any `catch` of the plugin's.
        this.outOfMemory = true;
        throw new RangeError('The sandbox is full.');
      },
    };
    this.instance = instance;
    this.c = instance.c;
    this.addresses = instance.addresses;
    this.bytes = instance.bytes;
    this.words = new Int32Array(this.bytes.buffer);
    this.shared = viewShared(this.bytes.buffer as ArrayBuffer, this.addresses.shared);
  }

  /** Calls one of the guest's entry points. After a failure, only `explain` may be run. */
  run(entry: Pointer, budget: number, argument?: Pointer): Failure | undefined {
    const { c } = this;
    const { context } = this.addresses;
    const { sound } = this;
    this.sound = false;
    this.reportedAt = budget + MARGIN;
    this.setFuel(this.reportedAt);
    try {
      const args = argument === undefined ? 0 : this.listOf(argument);
      const result = c.QTS_Call(context, entry, this.addresses.undefined, args === 0 ? 0 : 1, args);
      const error = c.QTS_ResolveException(context, result);
      c.QTS_FreeValuePointer(context, result);
      this.used = budget - this.fuelLeft();
      if (this.used > budget) return { kind: 'time', error: error || undefined };
      if (error !== 0) return { kind: 'error', error };
      this.sound = sound;
      return undefined;
    } catch (cause) {
      if (this.outOfMemory) return { kind: 'memory' };
      if (this.fuelLeft() < 0) return { kind: 'time' };
      // Firefox calls its own stack overflow an InternalError.
      const overflow = cause instanceof RangeError || (cause instanceof Error && cause.name === 'InternalError');
      return overflow ? { kind: 'stack' } : { kind: 'error', cause };
    } finally {
      if (gauge.listener) this.report();
    }
  }

  fuelLeft(): number {
    return this.c.fuel() + this.spare - MARGIN;
  }

  /** Bills the running plugin for work that the host does for it. A negative amount refunds. */
  charge(fuel: number): void {
    this.c.setFuel(Math.max(-1 - this.spare, this.c.fuel() - Math.ceil(fuel)));
  }

  /** True if a promise is waiting to call back. */
  hasPendingJob(): boolean {
    return this.c.QTS_IsJobPending(this.addresses.runtime) !== 0;
  }

  /** How many bytes a copy covers. */
  get size(): number {
    const { dataEnd, heapStart, heapEndAt } = this.addresses;
    return dataEnd + this.words[heapEndAt / 4] - heapStart;
  }

  /** Only between runs, when nothing is on the stack. */
  save(): SavedMachine {
    const { words, saved } = this;
    const { dataEnd, heapStart, heapEndAt } = this.addresses;
    this.saved = {
      data: copyPages(words, 0, dataEnd / 4, saved.data),
      heap: copyPages(words, heapStart / 4, words[heapEndAt / 4] / 4, saved.heap),
      event: this.shared.words.slice(0, Word.list),
    };
    return this.saved;
  }

  /** It also mends a machine that has failed. */
  restore(saved: SavedMachine): void {
    const { heapStart } = this.addresses;
    this.noteHeapEnd();
    writePages(this.words, 0, saved.data);
    writePages(this.words, heapStart / 4, saved.heap);
    this.shared.words.set(saved.event);
    this.saved = saved;
    this.c.stackPointer.value = heapStart;
    this.outOfMemory = false;
  }

  /** Nothing may use the machine or its shared block after this. One that has failed, or grown, is only dropped. */
  close(): void {
    if (this.sound) returnInstance(this.sandbox, this.instance, this.noteHeapEnd());
    this.sound = false;
  }

  private setFuel(fuel: number): void {
    this.spare = gauge.listener ? Math.max(0, fuel - PORTION) : 0;
    this.c.setFuel(fuel - this.spare);
  }

  /** Returns all the fuel that is left. */
  private report(): number {
    const left = this.c.fuel() + this.spare;
    const burnt = Math.max(0, this.reportedAt - left);
    this.reportedAt = left;
    gauge.listener?.(burnt, this.host.running());
    return left;
  }

  private noteHeapEnd(): Pointer {
    this.highestHeapEnd = Math.max(this.highestHeapEnd, this.words[this.addresses.heapEndAt / 4]);
    return this.highestHeapEnd;
  }

  private listOf(value: Pointer): Pointer {
    const list = this.c.malloc(4);
    this.words[list / 4] = value;
    return list;
  }

  private writeText(text: string): { pointer: Pointer; length: number } {
    const encoded = encoder.encode(text);
    const pointer = this.c.malloc(encoded.length + 1);
    this.bytes.set(encoded, pointer);
    this.bytes[pointer + encoded.length] = 0;
    return { pointer, length: encoded.length };
  }

  private readText(value: Pointer): string {
    const { context } = this.addresses;
    const pointer = this.c.QTS_GetString(context, value);
    const text = decoder.decode(this.bytes.subarray(pointer, this.bytes.indexOf(0, pointer)));
    this.c.QTS_FreeCString(context, pointer);
    return text;
  }

  private answer(id: HostFunction, argument: Pointer): Pointer {
    const { c } = this;
    const { context } = this.addresses;
    const request = this.readText(argument);
    if (id === HostFunction.compile) {
      const { code, file } = this.host.compile(request);
      const [source, name] = [this.writeText(code), this.writeText(file)];
      const value = c.QTS_Eval(context, source.pointer, source.length, name.pointer, 0, 0);
      c.free(source.pointer);
      c.free(name.pointer);
      return value;
    }
    const reply = this.host.ask(request);
    if (reply === '') return 0;
    const { pointer } = this.writeText(reply);
    const value = c.QTS_NewString(context, pointer);
    c.free(pointer);
    return value;
  }
}
