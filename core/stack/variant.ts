// A variant's name, such as guideline+pentominoes+sprint:lines=20,hold=false.
import { describeValue } from '../check.ts';
import { Refusal } from '../errors.ts';
import type { Json } from '../plugin-api.ts';
import { readQuery } from '../query.ts';
import type { OptionValues } from './manifest.ts';

export interface VariantPart {
  /** An id or a path. */
  name: string;
  /** The start of a hash, after an id and "@". */
  version?: string;
  /** Bare values stay text until the plugin says what kind they are. */
  options: OptionValues;
}

const LONGEST = 1_000_000;
const PATH_START = /^(?:[A-Za-z]:[\\/]|[./\\])/;
// A plus sign stays in a path when what follows it is the rest of a folder's name.
const PATH = /(?:[A-Za-z]:[\\/]|[./\\])(?:[^:+]|\+(?=[^:+./\\][^:+]*[\\/]))*/y;
const ID = /[^:+]*/y;
const KEY = /[^=,+]*/y;
const BARE_VALUE = /[^,+]*/y;

/** With its scheme, or else with a variant in its query. */
const ADDRESS = /^\s*(?:https?:\/\/|[^?=]*\?(?:[^&]*&)*?(?:v|variant)=)/i;

/** The variant in the pasted address of a game or of a mod's page. Any other text is left as it is. */
export function variantIn(text: string): string {
  if (typeof text !== 'string' || text.length > LONGEST || !ADDRESS.test(text)) return text;
  const { v, id } = readQuery(/\?[^#]*/.exec(text.trim())?.[0] ?? '');
  const variant = v || id;
  if (variant) return variant;
  throw new Refusal(
    'wrong-value',
    { field: 'variant' },
    `The address ${describeValue(text)} names no variant. Copy that of a game, or write one like guideline+sprint.`,
  );
}

export function isPath(name: string): boolean {
  return PATH_START.test(name);
}

/** Splits `id@HASH`. Any other text is a name alone. */
export function parseName(text: string): Pick<VariantPart, 'name' | 'version'> {
  const [, name, version] = (!isPath(text) && /^([^@]+)@(.*)$/s.exec(text)) || [];
  if (name === undefined) return { name: text };
  if (/^[\da-f]{8,64}$/i.test(version.trim())) return { name: name.trim(), version: version.trim().toLowerCase() };
  throw new Refusal(
    'wrong-value',
    { field: 'version' },
    `${describeValue(text)} names no version. After "@" write the first 8 to 64 digits of a hash.`,
    [text],
  );
}

export function printName({ name, version }: Pick<VariantPart, 'name' | 'version'>): string {
  return version ? `${name}@${version}` : name;
}

/** The end of the JSON list or string that starts at `start`. */
function endOfJson(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (quoted && character === '\\') at++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && character === '[') depth++;
    else if (!quoted && character === ']') depth--;
    if (depth === 0 && !quoted) return at + 1;
  }
  return text.length;
}

export function parseVariant(given: string): VariantPart[] {
  const text = variantIn(given);
  if (typeof text !== 'string' || text.length > LONGEST)
    throw new Refusal(
      'wrong-value',
      { field: 'variant', max: LONGEST },
      `A variant is a text of at most ${LONGEST} characters.`,
    );
  let at = 0;
  const fail = (problem: string): never => {
    throw new Refusal(
      'wrong-value',
      { field: 'variant' },
      `The variant ${describeValue(text)} ${problem}. Write it like guideline+sprint:lines=20.`,
    );
  };
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const match = pattern.exec(text)?.[0];
    at += match?.length ?? 0;
    return match?.trim();
  };
  const takeValue = (key: string): Json => {
    if (text[at] !== '=') return fail(`gives no value for the option "${key}"`);
    at++;
    if (text[at] !== '[' && text[at] !== '"') return take(BARE_VALUE) ?? '';
    const start = at;
    at = endOfJson(text, start);
    try {
      return JSON.parse(text.slice(start, at));
    } catch {
      return fail(`has a value for "${key}" that is not valid JSON`);
    }
  };

  const parts: VariantPart[] = [];
  do {
    take(/\s*/y);
    const name = take(PATH) || take(ID) || fail('is missing the name of a plugin');
    const options: [string, Json][] = [];
    while (text[at] === (options.length === 0 ? ':' : ',')) {
      at++;
      const key = take(KEY) || fail('is missing the name of an option');
      options.push([key, takeValue(key)]);
    }
    if (at < text.length && text[at] !== '+') fail(`has a stray "${text[at]}"`);
    parts.push({ ...parseName(name), options: Object.fromEntries(options) });
  } while (at++ < text.length);
  return parts;
}

function printValue(value: Json): string {
  return typeof value === 'string' && /^[\w.#-]+$/.test(value) ? value : JSON.stringify(value);
}

export function printVariant(parts: readonly VariantPart[]): string {
  return parts
    .map((part) => {
      const name = printName(part);
      const values = Object.entries(part.options).map(([key, value]) => `${key}=${printValue(value)}`);
      return values.length === 0 ? name : `${name}:${values.join(',')}`;
    })
    .join('+');
}
