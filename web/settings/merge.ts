// Bringing this browser's settings and the server's copy together, part by part. No clock takes part: each side is
// compared with what it held when they last met.
import { isRecord } from '../../core/check.ts';
import { checkHandling } from '../../core/engine/handling.ts';
import { sortKeys } from '../../core/json.ts';
import { DEFAULT_SETTINGS, readSettings, type Settings } from './format.ts';

/** These depend on the screen and the speakers. */
const DEVICE_ONLY = ['touch', 'volume', 'musicVolume'];

/** Settings leave a soft drop that always carries unsaid. The server's copy says it, as a part that it lacks is no change. */
function inFull(settings: Settings): Settings {
  return { ...settings, handling: { heldSoftDrop: 'always', ...settings.handling } };
}

const DEFAULTS = inFull(DEFAULT_SETTINGS);

/** Each handling setting is a part. The bindings are one, or a merge could give one key to two actions. */
const PARTS = Object.keys(DEFAULTS).flatMap((name) => {
  if (name === 'handling') return Object.keys(DEFAULTS.handling).map((each) => `handling.${each}`);
  return name === 'version' || DEVICE_ONLY.includes(name) ? [] : name;
});

/** By part, what each side held. */
export type Meeting = Record<string, { here: unknown; there: unknown } | undefined>;

/** A part that both sides have changed. */
export interface Clash {
  part: string;
  here: unknown;
  there: unknown;
}

/** The player's answer. It holds only for the clashes that they were shown. */
export interface Choice {
  side: 'here' | 'there';
  clashes: Clash[];
}

export interface Merged {
  here: Settings;
  /** Holds from now on. */
  meeting: Meeting;
  /** What the server is to store, and what then holds besides. */
  send?: { there: object; meeting: Meeting };
  clashes: Clash[];
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a, sortKeys) === JSON.stringify(b, sortKeys);
}

function partOf(settings: object, part: string): unknown {
  return part.split('.').reduce<unknown>((value, name) => (isRecord(value) ? value[name] : undefined), settings);
}

function withPart<T extends object>(settings: T, part: string, value: unknown): T {
  const [name, inner] = part.split('.');
  return { ...settings, [name]: inner ? { ...(partOf(settings, name) as object), [inner]: value } : value };
}

/** Undefined for a value that only a newer version understands. */
function read(part: string, value: unknown): unknown {
  const { settings, problems } = readSettings(JSON.stringify(withPart({ version: 1 }, part, value)));
  return problems.length === 0 ? partOf(inFull(settings), part) : undefined;
}

/** At a first meeting, whatever is not its default counts as changed. */
function isChanged(here: Settings, part: string, last: Meeting): boolean {
  return !isSame(partOf(inFull(here), part), last[part] ? last[part].here : partOf(DEFAULTS, part));
}

export function hasChanges(here: Settings, last: Meeting): boolean {
  return PARTS.some((part) => isChanged(here, part, last));
}

/** Whatever this version does not know stays in the server's copy as it is. */
export function mergeSettings(here: Settings, there: object | null, last: Meeting, choice?: Choice): Merged {
  const stored = there ?? { version: here.version };
  const merged: Merged = { here, meeting: { ...last }, clashes: [] };
  for (const part of PARTS) {
    const [ours, theirs] = [partOf(inFull(here), part), partOf(stored, part)];
    const understood = theirs === undefined ? undefined : read(part, theirs);
    const take = (value: unknown): void => {
      merged.here = withPart(merged.here, part, value);
      merged.meeting[part] = { here: value, there: theirs };
    };
    const give = (): void => {
      const meeting = { ...merged.send?.meeting, [part]: { here: ours, there: ours } };
      merged.send = { there: withPart(merged.send?.there ?? stored, part, ours), meeting };
    };
    const isChangedThere = !last[part] || !isSame(theirs, last[part].there);
    const clash = { part, here: ours, there: theirs };
    if (theirs === undefined) give();
    else if (isSame(ours, understood)) take(ours);
    else if (!isChanged(here, part, last)) {
      if (understood !== undefined) take(understood);
    } else if (!isChangedThere) give();
    else if (!choice?.clashes.some((each) => isSame(each, clash))) merged.clashes.push(clash);
    else if (choice.side === 'here') give();
    else take(understood === undefined ? ours : understood);
  }
  return { ...merged, here: { ...merged.here, handling: checkHandling(merged.here.handling) } };
}
