// Makes a module pay for its work. QuickJS's built-ins never poll its interrupt handler, so the count
// has to be in the machine code: nothing can run long without passing a loop header or making a call.
import { type Body, I32, instructionsOf, NO_RESULT, Op, readBodies, writeBodies } from './code.ts';
import { type Bytes, join, Section, type Sections, signed, sized, unsigned } from './wasm.ts';

/** A copy or a fill costs one unit for 2 to this power bytes. */
const BULK_SHIFT = 5;

/** Each takes the index of a spare local. */
interface Charges {
  one(spare: number): Bytes;
  bulk(spare: number): Bytes;
}

function meterBody(body: Body, charges: Charges): Body {
  const [one, bulk] = [charges.one(body.locals.length), charges.bulk(body.locals.length)];
  const code: Bytes[] = [];
  let calls = false;
  for (const { op, bytes, isBulk } of instructionsOf(body)) {
    if (isBulk) code.push(bulk);
    code.push(bytes);
    if (op === Op.loop) code.push(one);
    calls ||= op === Op.call || op === Op.callIndirect;
  }
  // A function that calls nothing cannot recurse, so its loops are all that need counting.
  return { ...body, locals: [...body.locals, I32], code: join([calls ? one : [], ...code]) };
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
  const ifNegative = (then: number[]): number[] => [...constant(0), Op.i32LessThan, Op.if, NO_RESULT, ...then, Op.end];
  // V8 would read the global again for the test, which makes QuickJS a twentieth slower than reading a local does.
  const pay = (amount: number[], spare: number): number[] => [
    ...[...getFuel, ...amount, Op.i32Subtract, Op.localTee, ...unsigned(spare), ...setFuel],
    ...[Op.localGet, ...unsigned(spare), ...ifNegative([Op.call, ...unsigned(first + 2)])],
  ];
  const charges: Charges = {
    one: (spare) => pay(constant(1), spare),
    bulk: (spare) => [
      ...setLength,
      ...pay([...getLength, ...constant(BULK_SHIFT), Op.i32ShiftRight], spare),
      ...getLength,
    ],
  };
  writeBodies(
    sections,
    readBodies(sections).map((body) => meterBody(body, charges)),
  );

  const askForMore = [...constant(0), Op.call, ...unsigned(imported.indexOf('interrupt')), Op.drop];
  const bodies = [getFuel, [Op.localGet, 0, ...setFuel], [...askForMore, ...getFuel, ...ifNegative([Op.unreachable])]];
  sections.append(
    Section.code,
    bodies.map((body) => sized([0, ...body, Op.end])),
  );
  return { fuel: first, setFuel: first + 1 };
}
