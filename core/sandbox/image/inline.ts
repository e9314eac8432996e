// The stock build is made for size, so its interpreter calls a function even to count a reference. This writes the
// smallest functions into it, with their metering, so the fuel stays the same.
import { type Body, instructionsOf, NO_RESULT, Op, operandOf, readBodies, writeBodies } from './code.ts';
import { type Bytes, join, type Sections, unsigned } from './wasm.ts';

/** In bytes. Twice this makes the interpreter slower again. */
const LONGEST = 90;

/** By type. */
const ZEROS: Record<number, number[]> = {
  127: [Op.i32Const, 0],
  126: [Op.i64Const, 0],
  125: [Op.f32Const, 0, 0, 0, 0],
  124: [Op.f64Const, 0, 0, 0, 0, 0, 0, 0, 0],
};

/** The callee's code as one block, with its locals at `places`. */
function blockOf(callee: Body, places: number[]): Bytes {
  const code: Bytes[] = [];
  for (let local = callee.locals.length - 1; local >= 0; local--)
    code.push(local < callee.parameters ? [] : ZEROS[callee.locals[local]], [Op.localSet], unsigned(places[local]));
  code.push([Op.block, callee.results[0] ?? NO_RESULT]);
  let depth = 0;
  for (const instruction of instructionsOf(callee)) {
    const { op, bytes } = instruction;
    if (op === Op.block || op === Op.loop || op === Op.if) depth++;
    if (op === Op.end) depth--;
    if (op === Op.return) code.push([Op.br], unsigned(depth));
    else if (op >= Op.localGet && op <= Op.localTee) code.push([op], unsigned(places[operandOf(instruction)]));
    else code.push(bytes);
  }
  return join([...code, [Op.end]]);
}

/**
 * Places in `locals` for each of the callee's, from `first` on. All callees share them, as each local makes every frame
 * of the interpreter larger, and a browser's stack is small.
 */
function placesFor(callee: Body, locals: number[], first: number): number[] {
  const places: number[] = [];
  for (const type of callee.locals) {
    const free = locals.findIndex((each, at) => at >= first && each === type && !places.includes(at));
    places.push(free >= 0 ? free : locals.push(type) - 1);
  }
  return places;
}

export function inline(sections: Sections, importedFunctions: number): void {
  const bodies = readBodies(sections);
  const interpreter = bodies.reduce((largest, body) => (body.code.length > largest.code.length ? body : largest));
  const locals = [...interpreter.locals];
  const code = Array.from(instructionsOf(interpreter), (instruction) => {
    const callee = instruction.op === Op.call ? bodies[operandOf(instruction) - importedFunctions] : undefined;
    if (!callee || callee.code.length > LONGEST) return instruction.bytes;
    return blockOf(callee, placesFor(callee, locals, interpreter.locals.length));
  });
  writeBodies(sections, bodies.with(bodies.indexOf(interpreter), { ...interpreter, locals, code: join(code) }));
}
