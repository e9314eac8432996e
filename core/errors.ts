/** Input that cannot be accepted. Its message is written for the person who supplied the input. */
export class Refusal extends Error {
  override name = 'Refusal';

  /** `near` holds words to look for, in order, to find the place in a source file. */
  constructor(
    message: string,
    readonly near: readonly string[] = [],
  ) {
    super(message);
  }
}

export type FaultKind = 'error' | 'time' | 'memory' | 'stack';

/** What a plugin did wrong, as plain data that can cross a thread or a socket. */
export interface Fault {
  kind: FaultKind;
  reason: string;
  /** Unknown while a file has yet to give its id. */
  plugin?: string;
  hook?: string;
  frame?: number;
  file: string;
  line?: number;
  /** The source around `line`. */
  codeFrame?: string;
}

export class PluginFault extends Error {
  override name = 'PluginFault';

  constructor(readonly fault: Fault) {
    super(formatFault(fault));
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
