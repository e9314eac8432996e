// A skin is a plugin of data alone. It is never part of a stack's entries, and so never of its hash.
import { checkSound, checkSprite } from '../assets.ts';
import * as check from '../check.ts';
import { checkTrack } from '../engine/music.ts';
import { Refusal } from '../errors.ts';
import type { Skin, SkinSound } from '../plugin-api.ts';

// biome-ignore format: a list of names
const SOUNDS = [
  'move', 'rotate', 'hold', 'hardDrop', 'lock', 'spin', 'clear', 'quad', 'count', 'won', 'lost',
] as const satisfies readonly SkinSound[];
const MOST_COLORS = 256;
const BESIDE_SKIN = ['id', 'name', 'description', 'author', 'version', 'remixOf', 'category', 'base', 'skin'];

function checkTable<T>(
  value: unknown,
  field: string,
  checkKey: (key: string) => string,
  item: (value: unknown, field: string) => T,
): Record<string, T> {
  const entries = check.list(
    Object.entries(check.record(value, field)),
    field,
    MOST_COLORS,
    (each) => each as [string, T],
  );
  return Object.fromEntries(entries.map(([key, each]) => [checkKey(key), item(each, `${field}.${key}`)]));
}

function checkSoundName(name: string): string {
  check.known(name, 'sound of a skin', SOUNDS);
  return name;
}

const CHECKS: { [K in keyof Skin]-?: (value: unknown, field: string) => Skin[K] } = {
  cell: checkSprite,
  colors: (value, field) =>
    checkTable(value, field, (key) => check.color(key, `a key of ${field}`).toLowerCase(), checkSprite),
  backdrop: checkSprite,
  grid: check.color,
  sounds: (value, field) => checkTable(value, field, checkSoundName, checkSound),
  music: checkTrack,
};

/** `plugin` is the whole definition, which has a `skin`. */
export function checkSkin(plugin: Record<string, unknown>): Skin {
  const other = Object.keys(plugin).find((name) => !BESIDE_SKIN.includes(name));
  if (other !== undefined) {
    throw new Refusal(
      'not-allowed',
      { action: 'skin', name: other },
      `a skin cannot have "${other}", as it never changes a game. Put that in a plugin of its own.`,
      [other],
    );
  }
  const parts = Object.entries(check.record(plugin.skin, 'skin')).map(([name, value]) => {
    check.known(name, 'part of a skin', Object.keys(CHECKS));
    return [name, CHECKS[name as keyof Skin](value, `skin.${name}`)];
  });
  return Object.fromEntries(parts);
}
