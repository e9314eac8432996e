// Reading and rewriting the instructions of a module's functions.
import { type Bytes, join, Reader, Section, type Sections, sized, unsigned, vector } from './wasm.ts';

export enum Op {
  unreachable = 0x00,
  block = 0x02,
  loop = 0x03,
  if = 0x04,
  end = 0x0b,
  br = 0x0c,
  brIf = 0x0d,
  brTable = 0x0e,
  return = 0x0f,
  call = 0x10,
  callIndirect = 0x11,
  drop = 0x1a,
  localGet = 0x20,
  localSet = 0x21,
  localTee = 0x22,
  globalGet = 0x23,
  globalSet = 0x24,
  firstMemory = 0x28,
  lastMemory = 0x3e,
  memorySize = 0x3f,
  i32Const = 0x41,
  i64Const = 0x42,
  f32Const = 0x43,
  f64Const = 0x44,
  i32LessThan = 0x48,
  i32Subtract = 0x6b,
  i32ShiftRight = 0x76,
  lastNumeric = 0xc4,
  prefixed = 0xfc,
}

export const I32 = 0x7f;
export const NO_RESULT = 0x40;
const [LAST_TRUNCATION, MEMORY_COPY, MEMORY_FILL] = [7, 10, 11];
const PLAIN = new Set([0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b]);

/** Reads past an instruction's operands. An unknown one is an error, as it might be a way round the meter. */
function skipOperands(reader: Reader, op: number): void {
  let operands = 0;
  if (op === Op.brTable) operands = reader.unsigned() + 1;
  else if (op === Op.callIndirect || (op >= Op.firstMemory && op <= Op.lastMemory)) operands = 2;
  else if ([Op.block, Op.loop, Op.if, Op.br, Op.brIf, Op.call, Op.memorySize, Op.i32Const, Op.i64Const].includes(op))
    operands = 1;
  else if (op >= Op.localGet && op <= Op.globalSet) operands = 1;
  else if (op === Op.f32Const) reader.at += 4;
  else if (op === Op.f64Const) reader.at += 8;
  else if (!PLAIN.has(op) && !(op > Op.f64Const && op <= Op.lastNumeric)) throw new Error(`Unknown opcode ${op}.`);
  while (operands-- > 0) reader.unsigned();
}

/** Returns true for a copy or a fill. */
function skipPrefixed(reader: Reader): boolean {
  const op = reader.unsigned();
  if (op <= LAST_TRUNCATION) return false;
  if (op !== MEMORY_COPY && op !== MEMORY_FILL) throw new Error(`Unknown opcode 0xfc ${op}.`);
  reader.at += op === MEMORY_COPY ? 2 : 1;
  return true;
}

export interface Instruction {
  op: number;
  /** With its operands. */
  bytes: Uint8Array;
  /** It is a copy or a fill. */
  isBulk: boolean;
}

export interface Body {
  /** The types of its parameters, then of its other locals. */
  locals: number[];
  parameters: number;
  results: number[];
  /** The instructions, without the last `end`. */
  code: Uint8Array;
}

export function* instructionsOf({ code }: Body): Generator<Instruction> {
  const reader = new Reader(code);
  while (!reader.done) {
    const start = reader.at;
    const op = reader.byte();
    const isBulk = op === Op.prefixed && skipPrefixed(reader);
    if (op !== Op.prefixed) skipOperands(reader, op);
    yield { op, bytes: code.subarray(start, reader.at), isBulk };
  }
}

export function operandOf({ bytes }: Instruction): number {
  return new Reader(bytes.subarray(1)).unsigned();
}

/** Those of the functions that the module does not import. */
export function readBodies(sections: Sections): Body[] {
  const [types, functions, bodies] = [Section.type, Section.function, Section.code].map((id) => sections.reader(id));
  const signatures = types.vector(() => {
    types.byte();
    return [types.vector(() => types.byte()), types.vector(() => types.byte())];
  });
  functions.unsigned();
  return bodies.vector(() => {
    const [parameters, results] = signatures[functions.unsigned()];
    const reader = new Reader(bodies.sized());
    const declared = reader.vector(() => Array<number>(reader.unsigned()).fill(reader.byte())).flat();
    const code = reader.bytes.subarray(reader.at, -1);
    return { locals: [...parameters, ...declared], parameters: parameters.length, results, code };
  });
}

function writeBody({ locals, parameters, code }: Body): Bytes {
  const runs: [count: number, type: number][] = [];
  for (const type of locals.slice(parameters)) {
    if (runs.at(-1)?.[1] !== type) runs.push([0, type]);
    runs[runs.length - 1][0]++;
  }
  return sized(join([vector(runs.map(([count, type]) => [...unsigned(count), type])), code, [Op.end]]));
}

export function writeBodies(sections: Sections, bodies: readonly Body[]): void {
  sections.set(Section.code, vector(bodies.map(writeBody)));
}
