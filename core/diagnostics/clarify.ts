// A fault says what went wrong. From the facts of the source, this adds what was probably meant, and finds the very line.
import { CELL_FIELDS } from '../engine/cells.ts';
import { DEFAULT_RULES } from '../engine/rules.ts';
import type { Fault, UnplacedFault } from '../errors.ts';
import type { Facts } from '../stack/facts.ts';
import { findWords, locate, type Place } from '../stack/places.ts';
import type { CompiledPlugin } from '../stack/source.ts';
import { nearest } from '../suggest.ts';
import { typeNamed, UNSUPPORTED } from './causes.ts';

type Found = { place: Place; reason: string };

function didYouMean(word: string, known: Iterable<string>): string | undefined {
  const best = nearest(word, known);
  return best && `Did you mean "${best}"?`;
}

function hintOnValue({ hook, values: { field, value, given, choices, whole } }: UnplacedFault): string | undefined {
  if (typeof value === 'string' && Array.isArray(choices)) return didYouMean(value, choices.map(String));
  if (given === 'NaN' && String(field).startsWith('stats.'))
    return `A new stat starts undefined: set ${field} = 0 in setup.`;
  return hook && whole && typeof value === 'number' && value % 1 !== 0 ? 'Use Math.round.' : undefined;
}

function hintOnField(name: string): string | undefined {
  if (Object.hasOwn(DEFAULT_RULES, name)) return `It is a rule. Write: rules: { ${name}: … }`;
  return ['hooks', 'events', 'on'].includes(name)
    ? 'Hooks go beside the id, as in: lock(event, game) { … }'
    : undefined;
}

function hintOnThrown({ values: { problem, subject } }: UnplacedFault, facts: Facts, line: number): string | undefined {
  const name = String(subject);
  const touches = (what: string) =>
    facts.touches?.some(([each, from, to]) => each === what && from <= line && line <= to);
  if (problem === 'not-defined')
    return (
      typeNamed(facts.types, name) ?? didYouMean(name, [...(facts.names ?? []), 'game', 'event', 'Math', 'console'])
    );
  if (problem === 'read-of-null' && touches(`piece.${name}`))
    return 'There is not always a piece: test it for null first.';
  if (problem !== 'read-only' && problem !== 'frozen') return undefined;
  if (touches(`rules.${name}`)) return `Use game.setRules({ ${name}: … }).`;
  if (touches(`piece.${name}`)) return `Assign a whole piece: game.piece = { ...game.piece, ${name}: … }`;
  if (touches('queue')) return 'Assign a whole queue: game.queue = [...game.queue, { id: … }]';
  if (CELL_FIELDS.includes(name)) return 'To change a cell, write a new one: game.board.set(x, y, { ...cell, … })';
  return undefined;
}

function withHint(fault: UnplacedFault, facts: Facts, line: number): string {
  const { code, values, reason } = fault;
  let hint: string | undefined;
  if (code === 'wrong-value') hint = hintOnValue(fault);
  if (code === 'unknown-name' && values.kind === 'field') hint = hintOnField(String(values.name));
  if (code === 'threw') hint = hintOnThrown(fault, facts, line);
  return hint ? `${reason}${reason.at(-1) === '.' ? '' : '.'} ${hint}` : reason;
}

/** A member that does not exist reads as undefined, and the fault comes of what is then done with it. */
function atSlip(
  { code, values, reason, hook }: UnplacedFault,
  { slips = [] }: Facts,
  { path, line }: Place,
): Found | undefined {
  const near = slips.filter(({ span: [first, last] }) => first <= line && line <= last);
  const onLine = near.find((slip) => slip.hook === hook) ?? near[0];
  if (code === 'threw' && values.name === 'TypeError')
    return onLine && { place: { path, line: onLine.line }, reason: onLine.reason };
  if (code !== 'wrong-value' || (values.given !== 'NaN' && values.given !== 'undefined')) return undefined;
  const slip = onLine ?? slips.find((each) => each.hook === hook);
  return slip && { place: { path, line: slip.line }, reason: `${slip.reason} As it is, ${reason}` };
}

/** QuickJS drops the code after an assignment to a constant, and names the last line that it dropped. */
function atConstant({ values, reason }: UnplacedFault, { constants }: Facts, { path, line }: Place): Found | undefined {
  if (values.problem !== 'read-only') return undefined;
  const found = constants?.findLast(([name, at, last]) => name === values.subject && at <= line && line <= last);
  const advice = 'To change it, declare it in this file with let.';
  return found && { place: { path, line: found[1] }, reason: `${reason}. ${advice}` };
}

function atUnsupported({ values }: UnplacedFault, { unsupported }: Facts, place: Place): Found | undefined {
  const isCause = (what: string) => what === 'fence' || what === values.subject || values.name === 'SyntaxError';
  const found = unsupported?.find(([what, line]) => line === place.line && isCause(what));
  return found && { place, reason: `SyntaxError: ${UNSUPPORTED[found[0]]}` };
}

function factsAt({ modules }: CompiledPlugin, place: Place): Facts {
  return modules.find(({ path }) => path === place.path)?.facts ?? {};
}

/** The loop that QuickJS was in when it named `place`. */
export function loopAt(plugin: CompiledPlugin, place: Place): Place {
  const loops = factsAt(plugin, place).loops?.filter(([from, line]) => from <= place.line && place.line <= line) ?? [];
  const [nearest] = loops.sort(([a], [b]) => b - a);
  return nearest && !loops.some(([, line]) => line === place.line) ? { ...place, line: nearest[1] } : place;
}

/** An event is checked after its hook has returned, so such a fault has only `start`, the hook's first line. */
export function resultAt(plugin: CompiledPlugin, { code, values, hook }: UnplacedFault, start: Place): Place {
  const what = code === 'hook-returned' ? 'return' : /^event\.\w+/.exec(String(values.field ?? values.what))?.[0];
  const found = factsAt(plugin, start).results?.find(([owner, each]) => owner === hook && each === what);
  return found ? { ...start, line: found[2] } : start;
}

export function clarify(fault: UnplacedFault, plugin: CompiledPlugin, given: Place | undefined): Fault {
  const { source, modules } = plugin;
  if (!given) {
    const isAboutExport = fault.code === 'no-definition' || (!fault.hook && fault.values.field === 'id');
    const place = isAboutExport ? (findWords(modules, ['export']) ?? findWords(modules, ['exports'])) : undefined;
    return { ...fault, ...locate(source, place) };
  }
  if (fault.kind !== 'error') return { ...fault, ...locate(source, given) };
  const facts = factsAt(plugin, given);
  const found = atUnsupported(fault, facts, given) ?? atSlip(fault, facts, given) ?? atConstant(fault, facts, given);
  return {
    ...fault,
    ...locate(source, found?.place ?? given),
    reason: found?.reason ?? withHint(fault, facts, given.line),
  };
}
