// Makes a module pay for its work. QuickJS's built-ins never poll its interrupt handler, so the count
// has to be in the machine code: nothing can run long without passing a loop header or making a call.
import { type Bytes, join, Reader, Section, type Sections, signed, sized, unsigned, vector } from './wasm.ts';

enum Op {
  unreachable = 0x00,
  block = 0x02,
  loop = 0x03,
  if = 0x04,
  end = 0x0b,
  br = 0x0c,
  brIf = 0x0d,
  brTable = 0x0e,
  call = 0x10,
  callIndirect = 0x11,
  drop = 0x1a,
  localGet = 0x20,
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

const I32 = 0x7f;
const NO_RESULT = 0x40;
const [LAST_TRUNCATION, MEMORY_COPY, MEMORY_FILL] = [7, 10, 11];
const PLAIN = new Set([0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b]);
/** A copy or a fill costs one unit for 2 to this power bytes. */
const BULK_SHIFT = 5;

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

function meterBody(body: Uint8Array, charge: Bytes, chargeBulk: Bytes): Uint8Array {
  const reader = new Reader(body);
  reader.vector(() => [reader.unsigned(), reader.byte()]);
  const locals = body.subarray(0, reader.at);
  const code: Bytes[] = [];
  let copied = reader.at;
  let calls = false;
  const insert = (at: number, bytes: Bytes): void => {
    code.push(body.subarray(copied, at), bytes);
    copied = at;
  };
  while (!reader.done) {
    const start = reader.at;
    const op = reader.byte();
    if (op !== Op.prefixed) skipOperands(reader, op);
    else if (skipPrefixed(reader)) insert(start, chargeBulk);
    if (op === Op.loop) insert(reader.at, charge);
    calls ||= op === Op.call || op === Op.callIndirect;
  }
  // A function that calls nothing cannot recurse, so its loops are all that need counting.
  return join([locals, calls ? charge : [], ...code, body.subarray(copied)]);
}

/**
 * Adds the fuel and two functions that read and set it, and returns their indexes. When the fuel is gone the module calls
 * `interrupt`, which may give it more, and traps if it does not. `imported` holds the imported functions' names.
 */
export function meter(sections: Sections, imported: readonly string[]): { fuel: number; setFuel: number } {
  const mutableZero = [I32, 1, Op.i32Const, 0, Op.end];
  const firstGlobal = sections.append(Section.global, [mutableZero, mutableZero]);
  const [getFuel, setFuel] = [Op.globalGet, Op.globalSet].map((op) => [op, ...unsigned(firstGlobal)]);
  const [getLength, setLength] = [Op.globalGet, Op.globalSet].map((op) => [op, ...unsigned(firstGlobal + 1)]);
  const constant = (value: number): number[] => [Op.i32Const, ...signed(value)];
  const firstType = sections.append(Section.type, [
    [0x60, 0, 1, I32],
    [0x60, 1, I32, 0],
    [0x60, 0, 0],
  ]);
  const types = [0, 1, 2].map((offset) => unsigned(firstType + offset));
  const first = imported.length + sections.append(Section.function, types);
  const ifEmpty = (then: number[]): number[] => [
    ...getFuel,
    ...constant(0),
    Op.i32LessThan,
    Op.if,
    NO_RESULT,
    ...then,
    Op.end,
  ];
  const pay = (amount: number[]): number[] => [
    ...[...getFuel, ...amount, Op.i32Subtract, ...setFuel],
    ...ifEmpty([Op.call, ...unsigned(first + 2)]),
  ];
  const charge = pay(constant(1));
  const chargeBulk = [...setLength, ...pay([...getLength, ...constant(BULK_SHIFT), Op.i32ShiftRight]), ...getLength];

  const reader = sections.reader(Section.code);
  sections.set(Section.code, vector(reader.vector(() => sized(meterBody(reader.sized(), charge, chargeBulk)))));

  const askForMore = [...constant(0), Op.call, ...unsigned(imported.indexOf('interrupt')), Op.drop];
  const bodies = [getFuel, [Op.localGet, 0, ...setFuel], [...askForMore, ...ifEmpty([Op.unreachable])]];
  sections.append(
    Section.code,
    bodies.map((body) => sized([0, ...body, Op.end])),
  );
  return { fuel: first, setFuel: first + 1 };
}
