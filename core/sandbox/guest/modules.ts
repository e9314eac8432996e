// Evaluates one plugin's files and tells the host what it declares.

import { UNSENDABLE } from '../../check.ts';
import { HOOK_NAMES } from '../../engine/plugins.ts';
import { Refusal } from '../../errors.ts';
import { definePlugin } from '../../plugin-api.ts';
import { asError, ask, compile, freeze, keys } from './host.ts';
import { type Guest, guests, randomFor } from './running.ts';

type ModuleExports = Record<string, unknown>;
type ModuleFunction = (exports: ModuleExports, load: (specifier: string) => unknown) => void;

const API = freeze({ __esModule: true, definePlugin });

function evaluate(file: number, loaded: ModuleExports[]): ModuleExports {
  if (loaded[file]) return loaded[file];
  loaded[file] = {};
  (compile(`${file}`) as ModuleFunction)(loaded[file], (specifier) => {
    if (specifier === 'minosmith/plugin') return API;
    const imported = ask<number | null>('resolve', file, specifier);
    if (imported === null)
      throw asError(new Refusal('not-allowed', { action: 'import' }, 'only an import statement can load a file.'));
    return evaluate(imported, loaded);
  });
  return loaded[file];
}

/** A hook crosses as its kind and its place. */
function describeField(value: unknown): unknown {
  if (typeof value !== 'function') return value;
  const { fileName, lineNumber } = value as { fileName?: string; lineNumber?: number };
  return { [UNSENDABLE]: 'a function', type: value.constructor?.name, place: `${fileName}:${lineNumber}` };
}

function describeMatch(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return describeField(value);
  return Object.fromEntries(Object.entries(value).map(([name, hook]) => [name, describeField(hook)]));
}

/** A class could have its own methods of these names before they were hooks. */
const LATER_HOOKS = ['moved', 'choose', 'resized', 'hint'];

function isInheritedHook(definition: object, name: string): boolean {
  return name in definition && !(LATER_HOOKS.includes(name) && ask<boolean>('usesOnThis', name));
}

export function load(): void {
  const guest = { index: guests.length, random: randomFor(guests.length), skip: 0 } as Guest;
  guests[guest.index] = guest;
  const definition = evaluate(0, []).default;
  guest.definition = definition as Guest['definition'];
  if (typeof definition !== 'object' || definition === null || Array.isArray(definition)) {
    ask('definition', definition);
    return;
  }
  // An instance of a class inherits its hooks.
  const own = keys(definition);
  const names = [...own, ...HOOK_NAMES.filter((name) => !own.includes(name) && isInheritedHook(definition, name))];
  const fields = names.map((name) => [
    name,
    (name === 'match' ? describeMatch : describeField)(guest.definition[name]),
  ]);
  ask('definition', Object.fromEntries(fields));
}
