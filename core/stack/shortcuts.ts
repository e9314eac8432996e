// What a plugin may declare so that its code runs less often: `when`, `kicks` and `dropPoints`, checked.
import type { Check } from '../check.ts';
import * as check from '../check.ts';
import { LAST_MOVES, MOVE_KINDS, SPINS } from '../engine/plugins.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Conditions, KickTable, Point } from '../plugin-api.ts';

export type Fact = string | boolean | null;

export interface Condition {
  /** For each fact of the event that it names, the values that will do. */
  facts: [name: string, values: Fact[]][];
  nonZero?: string;
  changed?: string;
}

export type When = { [Hook in keyof Conditions]?: Condition[] };

export interface Shortcuts {
  when?: When;
  kicks?: KickTable[];
  dropPoints?: { soft: number; hard: number };
}

const among =
  (choices: readonly string[]): Check<Fact> =>
  (value, field) =>
    check.oneOf(value, field, choices);

const FACTS: { [Hook in keyof Conditions]: { [Name in keyof Conditions[Hook]]-?: Check<Fact> } } = {
  input: { action: check.text, down: check.boolean },
  moved: { piece: check.text, kind: among(MOVE_KINDS) },
  lock: { piece: check.text, lastMove: among(LAST_MOVES), stuck: check.boolean },
  score: { piece: check.text, spin: among(SPINS), cleared: check.boolean },
  settled: { cleared: check.boolean },
};

/** Places a refusal at these words of the source, where the name of its field would not lead to the right line. */
function at<T>(words: string[], work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, error.values, error.message, words) : error;
  }
}

/** A few lines can repeat one list many times, and the host keeps each copy. */
function withinSize<T>(checked: T, field: string): T {
  const limit = LIMITS.declaredBytes;
  if (JSON.stringify(checked).length <= limit) return checked;
  const reason = `${field} is over the limit of ${limit / 1024} KB as JSON. Do this in a hook instead.`;
  throw new Refusal('over-limit', { what: field, limit }, reason, [field]);
}

function oneOrMore<T>(value: unknown, field: string, most: number, item: Check<T>): T[] {
  return Array.isArray(value) ? check.list(value, field, most, item) : [item(value, field)];
}

function checkCondition(value: unknown, field: string, checks: Record<string, Check<Fact>>): Condition {
  const { nonZero, changed, ...facts } = check.fields(value, field, [...Object.keys(checks), 'nonZero', 'changed']);
  return {
    facts: Object.entries(facts).map(([name, values]) => [
      name,
      oneOrMore(values, `${field}.${name}`, LIMITS.conditionValues, checks[name]),
    ]),
    nonZero: check.optional(nonZero, `${field}.nonZero`, check.text),
    changed: check.optional(changed, `${field}.changed`, check.text),
  };
}

/** `hooks` has a key for each hook of the plugin. */
export function checkWhen(value: unknown, hooks: object): When {
  const entries = Object.entries(check.record(value, 'when')).map(([hook, conditions]) => {
    const checks =
      FACTS[at(['when', hook], () => check.oneOf(hook, 'a hook in when', Object.keys(FACTS))) as keyof Conditions];
    if (!(hook in hooks))
      throw new Refusal('not-found', { what: 'hook', hook }, `when.${hook} is for a hook that this plugin lacks.`, [
        'when',
        hook,
      ]);
    return [
      hook,
      oneOrMore(conditions, `when.${hook}`, LIMITS.conditions, (it, field) => checkCondition(it, field, checks)),
    ];
  });
  return withinSize(Object.fromEntries(entries), 'when');
}

function checkKick(value: unknown, field: string): Point {
  if (!Array.isArray(value)) return check.refuse(field, 'a point [x, y]', value);
  return [check.coordinate(value[0], `${field}[0]`), check.coordinate(value[1], `${field}[1]`)];
}

function checkTable(value: unknown, field: string): KickTable {
  const { pieces, minSpan, turns } = check.fields(value, field, ['pieces', 'minSpan', 'turns']);
  const entries = Object.entries(check.record(turns, `${field}.turns`)).map(([turn, kicks]) =>
    at(['turns', turn], () => [
      check.matching(
        turn,
        `a key of ${field}.turns`,
        /^([0-3])>(?!\1)[0-3]$/,
        'two of the orientations 0 to 3, as in "0>1"',
      ),
      check.list(kicks, `${field}.turns['${turn}']`, LIMITS.kicks, checkKick),
    ]),
  );
  return {
    pieces: check.optional(pieces, `${field}.pieces`, (ids, name) =>
      check.list(ids, name, LIMITS.conditionValues, check.text),
    ),
    minSpan: check.optional(minSpan, `${field}.minSpan`, (span, name) => check.whole(span, name, 1, LIMITS.maxWidth)),
    turns: Object.fromEntries(entries),
  };
}

export function checkKicks(value: unknown, field: string): KickTable[] {
  return withinSize(check.list(value, field, LIMITS.kickTables, checkTable), field);
}

export function checkDropPoints(value: unknown, field: string): Shortcuts['dropPoints'] {
  const { soft = 0, hard = 0 } = check.fields(value, field, ['soft', 'hard']);
  const points: Check<number> = (given, name) => check.whole(given, name, -LIMITS.dropPoints, LIMITS.dropPoints);
  return { soft: points(soft, `${field}.soft`), hard: points(hard, `${field}.hard`) };
}
