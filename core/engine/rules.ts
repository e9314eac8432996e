import type { Check } from '../check.ts';
import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Rules } from '../plugin-api.ts';

/** Part of every variant's hash. It rises only if the same stack, seed and inputs would give another game. */
export const RULES_VERSION = 1;

export const DEFAULT_RULES: Readonly<Rules> = {
  width: 10,
  height: 20,
  hiddenRows: 20,
  spawnRow: 0,
  gravity: 1 / 60,
  lockDelay: 30,
  lockReset: 'move',
  lockResetLimit: 15,
  spawnDelay: 0,
  clearDelay: 0,
  previews: 5,
  hold: true,
  ghost: true,
  halfTurns: true,
  hardDrop: 'lock',
  softDropLocks: false,
  das: null,
  arr: null,
  softDropRate: null,
  fallsTowards: 'down',
  look: 'flat',
  fadeAfter: null,
  autoSpawn: true,
  clearsRows: true,
  cellSize: 1,
  columns: null,
  gravityFactor: 1,
  endlessHold: false,
  heldRotation: null,
  autoShift: 'timer',
  softDrop: 'free',
  softDropDelay: 1,
  startDelay: 0,
  blockOut: 'spawn',
  victory: true,
};

/** This many pieces wait, whatever is shown of them. */
export const QUEUE_LENGTH = 14;

const MOST_SPEED = 1e6;

const frames: Check<number> = (value, field) => check.whole(value, field, 0, LIMITS.replayFrames);
const repeat: Check<number> = (value, field) => check.number(value, field, 0, 3600);
const speed: Check<number> = (value, field) => check.number(value, field, 0, MOST_SPEED);
const orNull =
  (inner: Check<number>): Check<number | null> =>
  (value, field) =>
    value === null ? null : inner(value, field);

const CHECKS: { [K in keyof Rules]: Check<Rules[K]> } = {
  width: (value, field) => check.whole(value, field, LIMITS.minWidth, LIMITS.maxWidth),
  height: (value, field) => check.whole(value, field, 1, LIMITS.maxRows),
  hiddenRows: (value, field) => check.whole(value, field, 0, LIMITS.maxRows - 1),
  spawnRow: (value, field) => check.whole(value, field, -LIMITS.maxRows, LIMITS.maxRows),
  gravity: speed,
  lockDelay: (value, field) =>
    typeof value === 'string' ? check.oneOf(value, field, ['gravity']) : frames(value, field),
  lockReset: (value, field) => check.oneOf(value, field, ['none', 'step', 'move']),
  lockResetLimit: (value, field) => check.whole(value, field, 0, 10_000),
  spawnDelay: frames,
  clearDelay: frames,
  previews: (value, field) => check.whole(value, field, 0, QUEUE_LENGTH),
  hold: check.boolean,
  ghost: check.boolean,
  halfTurns: check.boolean,
  hardDrop: (value, field) => check.oneOf(value, field, ['lock', 'land', 'off']),
  softDropLocks: check.boolean,
  das: orNull(repeat),
  arr: orNull(repeat),
  softDropRate: orNull(speed),
  fallsTowards: (value, field) => check.oneOf(value, field, ['down', 'right', 'up', 'left']),
  look: (value, field) => check.oneOf(value, field, ['flat', 'cubes', 'outline', 'joined']),
  fadeAfter: orNull(frames),
  autoSpawn: check.boolean,
  clearsRows: check.boolean,
  cellSize: (value, field) => check.whole(value, field, 1, LIMITS.cellSize),
  columns: orNull((value, field) => check.whole(value, field, LIMITS.minWidth, LIMITS.maxWidth)),
  gravityFactor: speed,
  endlessHold: check.boolean,
  heldRotation: (value, field) => (value === null ? null : check.oneOf(value, field, ['off', 'waiting', 'always'])),
  autoShift: (value, field) => check.oneOf(value, field, ['timer', 'counter']),
  softDrop: (value, field) => check.oneOf(value, field, ['free', 'strict']),
  softDropDelay: (value, field) => check.whole(value, field, 1, 3600),
  startDelay: frames,
  blockOut: (value, field) => check.oneOf(value, field, ['spawn', 'lock']),
  victory: check.boolean,
};

export const RULE_NAMES = Object.keys(CHECKS) as (keyof Rules)[];

export function checkRules(value: unknown): Partial<Rules> {
  const entries = Object.entries(check.record(value, 'rules')).map(([name, setting]) => {
    check.known(name, 'rule', RULE_NAMES);
    return [name, CHECKS[name as keyof Rules](setting, `rules.${name}`)];
  });
  return Object.fromEntries(entries);
}

/** One layer for each plugin, in stack order: the later wins, but factors of gravity multiply. */
export function mergeRules(layers: readonly Partial<Rules>[]): Rules {
  const rules: Rules = Object.assign({ ...DEFAULT_RULES }, ...layers);
  rules.gravityFactor = layers.reduce((all, { gravityFactor = 1 }) => Math.min(all * gravityFactor, MOST_SPEED), 1);
  rules.gravity *= rules.gravityFactor;
  if (rules.columns !== null && layers.findLast((layer) => layer.width ?? layer.columns)?.columns)
    rules.width = CHECKS.width(rules.columns * rules.cellSize, 'rules.columns times rules.cellSize');
  const rows = rules.height + rules.hiddenRows;
  if (rows < LIMITS.minRows || rows > LIMITS.maxRows) {
    throw new Refusal(
      'wrong-value',
      { field: 'rules.height', rows },
      `rules.height and rules.hiddenRows make ${rows} rows together; a board has ${LIMITS.minRows} to ${LIMITS.maxRows}.`,
      ['height'],
    );
  }
  return rules;
}
