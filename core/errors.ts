// An error has a code and values for programs, and words for people. The words may change; the rest may not.
import type { Json } from './plugin-api.ts';

export type Values = { readonly [name: string]: Json | undefined };

/** The codes that many places share, with the values that each needs. Any other code is its own place's. */
interface SharedCodes {
  'wrong-value': { field: string };
  'unknown-name': { kind: string; name: string };
  'over-limit': { what: string; limit: number };
  'not-found': { what: string };
  duplicate: { what: string; name: string };
  'does-not-fit': { what: string };
  'not-allowed': { action: string };
  'not-now': { action: string };
  'wrong-format': { what: string };
  damaged: { what: string };
  'other-version': { what: string };
  unsupported: { by: string };
  'cannot-read': { path: string };
  'cannot-write': { path: string };
  unreachable: { service: string };
}

/** Input that cannot be accepted. Its message is written for the person who supplied the input. */
export class Refusal<Code extends string = string> extends Error {
  override name = 'Refusal';
  readonly code: string;
  readonly values: Values;

  /** `near` holds words to look for, in order, to find the place in a source file. */
  constructor(
    code: Code,
    values: Code extends keyof SharedCodes ? SharedCodes[Code] & Values : Values,
    message: string,
    readonly near: readonly string[] = [],
  ) {
    super(message);
    this.code = code;
    this.values = values;
  }
}

export type FaultKind = 'error' | 'time' | 'memory' | 'stack';

/** What a plugin did wrong. */
export interface Cause {
  code: string;
  values: Values;
  reason: string;
}

export function causeOf({ code, values, message }: Refusal): Cause {
  return { code, values, reason: message };
}

/** A cause with its place, as plain data. */
export interface Fault extends Cause {
  kind: FaultKind;
  /** Unknown while a file has yet to give its id. */
  plugin?: string;
  hook?: string;
  frame?: number;
  file: string;
  line?: number;
  /** The source around `line`. */
  codeFrame?: string;
}

export type UnplacedFault = Omit<Fault, 'file' | 'line' | 'codeFrame'>;

export class PluginFault extends Error {
  override name = 'PluginFault';
  readonly code: string;
  readonly values: Values;

  constructor(readonly fault: Fault) {
    super(formatFault(fault));
    this.code = fault.code;
    this.values = fault.values;
  }
}

export function formatFault({ file, line, plugin, hook, frame, reason, codeFrame }: Fault): string {
  let place = line === undefined ? file : `${file}:${line}`;
  if (plugin !== undefined) place += ` in plugin "${plugin}"`;
  if (hook !== undefined) place += `, hook "${hook}"`;
  if (frame !== undefined) place += `, frame ${frame}`;
  return codeFrame ? `${place}: ${reason}\n${codeFrame}` : `${place}: ${reason}`;
}

/** True for an error whose message is all that its reader needs, with no stack trace. */
export function isExpected(error: unknown): error is Refusal | PluginFault {
  return error instanceof Refusal || error instanceof PluginFault;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error as plain JSON, to cross a thread, a queue or a socket. */
export interface ErrorData {
  code: string;
  values: Values;
  message: string;
  fault?: Fault;
}

/** Anything but a refusal or a fault is a mistake of ours, and has the code `internal`. */
export function errorToData(error: unknown): ErrorData {
  if (!isExpected(error)) return { code: 'internal', values: {}, message: messageOf(error) };
  const { code, values, message } = error;
  return error instanceof PluginFault ? { code, values, message, fault: error.fault } : { code, values, message };
}

/** Minosmith 0.1 sends only a message, which gets the code `unknown`. */
export function errorFromData(data: Partial<ErrorData> & { message: string }): Error {
  const { code = 'unknown', values = {}, message, fault } = data;
  if (fault) return new PluginFault(fault);
  return code === 'internal' ? new Error(message) : new Refusal(code, values, message);
}
