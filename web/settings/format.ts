// The player's settings, as they are stored and exported.
import * as check from '../../core/check.ts';
import { checkHandling, DEFAULT_HANDLING, type Handling } from '../../core/engine/handling.ts';
import { messageOf } from '../../core/errors.ts';

const SETTINGS_VERSION = 1;
export const NOT_SETTINGS = 'the settings are damaged, or are not Minosmith’s.';

/** From an action to its keys (by `KeyboardEvent.code`) and gamepad controls (Pad0, PadLeft, StickLeft). */
export type Bindings = Readonly<Record<string, readonly string[]>>;

export interface Settings {
  version: typeof SETTINGS_VERSION;
  handling: Handling;
  bindings: Bindings;
  touch: 'buttons' | 'gestures' | 'off';
  theme: 'system' | 'light' | 'dark';
  motion: 'system' | 'full' | 'reduced';
  patterns: boolean;
  countdown: boolean;
  /** 0 to 100. */
  volume: number;
  musicVolume: number;
  /** The id of the skin that the player has picked. */
  skin: string | null;
  /** What games' own plugins may add: shakes, flashes and bursts; images; sounds and music. */
  modEffects: boolean;
  modPictures: boolean;
  modSounds: boolean;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  version: SETTINGS_VERSION,
  handling: { ...DEFAULT_HANDLING, heldRotation: 'waiting', heldHold: 'waiting', dropGuard: 6 },
  bindings: {
    left: ['ArrowLeft', 'PadLeft', 'StickLeft'],
    right: ['ArrowRight', 'PadRight', 'StickRight'],
    softDrop: ['ArrowDown', 'PadDown', 'StickDown'],
    hardDrop: ['Space', 'PadUp', 'StickUp'],
    rotateCw: ['ArrowUp', 'KeyX', 'Pad1'],
    rotateCcw: ['KeyZ', 'Pad0'],
    rotate180: ['KeyA', 'Pad3'],
    hold: ['KeyC', 'ShiftLeft', 'Pad4', 'Pad5'],
    '#pause': ['Escape', 'KeyP', 'Pad9'],
    '#restart': ['KeyR', 'Pad8'],
  },
  touch: 'buttons',
  theme: 'system',
  motion: 'system',
  patterns: false,
  countdown: true,
  volume: 40,
  musicVolume: 40,
  skin: null,
  modEffects: true,
  modPictures: true,
  modSounds: true,
};

function checkBindings(value: unknown, field: string): Bindings {
  const code = (each: unknown, at: string): string => check.matching(each, at, /^\w{1,32}$/, 'the code of a key');
  const given = Object.entries(check.record(value, field)).map(([action, codes]) => [
    action,
    check.list(codes, `${field}.${action}`, 32, code),
  ]);
  return { ...DEFAULT_SETTINGS.bindings, ...Object.fromEntries(given) };
}

export const CHECKS: { [K in Exclude<keyof Settings, 'version'>]: (value: unknown, field: K) => Settings[K] } = {
  handling: (value, field) => checkHandling({ ...DEFAULT_SETTINGS.handling, ...check.record(value, field) }),
  bindings: checkBindings,
  touch: (value, field) => check.oneOf(value, field, ['buttons', 'gestures', 'off']),
  theme: (value, field) => check.oneOf(value, field, ['system', 'light', 'dark']),
  motion: (value, field) => check.oneOf(value, field, ['system', 'full', 'reduced']),
  patterns: check.boolean,
  countdown: check.boolean,
  volume: (value, field) => check.number(value, field, 0, 100),
  musicVolume: (value, field) => check.number(value, field, 0, 100),
  skin: (value, field) =>
    value === null ? null : check.matching(value, field, /^[a-z\d-]{1,64}$/, 'the id of a skin'),
  modEffects: check.boolean,
  modPictures: check.boolean,
  modSounds: check.boolean,
};

/** Each part that is damaged takes its default and adds a problem. The other parts are kept. */
export function readSettings(text: string): { settings: Settings; problems: string[] } {
  const settings = { ...DEFAULT_SETTINGS };
  let given: Record<string, unknown>;
  try {
    given = check.record(JSON.parse(text), 'settings');
    check.whole(given.version, 'version', 1, Number.MAX_SAFE_INTEGER);
  } catch {
    return { settings, problems: [NOT_SETTINGS] };
  }
  const problems = given.version === SETTINGS_VERSION ? [] : ['they come from a newer version of Minosmith.'];
  for (const [name, checkPart] of Object.entries(CHECKS)) {
    try {
      if (given[name] !== undefined) Object.assign(settings, { [name]: checkPart(given[name], name as never) });
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  // Whoever turned the sound down before music had a volume of its own meant all sound.
  if (given.musicVolume === undefined) settings.musicVolume = Math.min(settings.musicVolume, settings.volume);
  return { settings, problems };
}

export function writeSettings(settings: Settings): string {
  return `${JSON.stringify(settings, null, 2)}\n`;
}
