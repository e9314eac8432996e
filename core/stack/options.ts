import * as check from '../check.ts';
import { RULE_NAMES } from '../engine/rules.ts';
import { checkDefinitions } from '../engine/shapes.ts';
import { Refusal } from '../errors.ts';
import { checkDepth } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { Json, Option } from '../plugin-api.ts';
import { suggest } from '../suggest.ts';

const MOST = Number.MAX_SAFE_INTEGER;
const LONGEST_TEXT = 20_000;
const NUMERAL = /^-?(\d+(\.\d*)?|\.\d+)(e-?\d+)?$/i;

function checkNumber(
  value: unknown,
  field: string,
  { default: usual, min, max, step }: { default: number; min: number; max: number; step?: number },
): number {
  const number = check.number(
    typeof value === 'string' && NUMERAL.test(value) ? Number(value) : value,
    field,
    min,
    max,
  );
  // Authors write { default: 40, min: 1, max: 999, step: 10 } and mean all three of those to be allowed.
  const isStepFrom = (start: number): boolean => {
    const steps = step ? (number - start) / step : 0;
    return Math.abs(steps - Math.round(steps)) < 1e-6;
  };
  if (isStepFrom(min) || isStepFrom(usual) || number === max) return number + 0;
  return check.refuse(
    field,
    step === 1 && min % 1 === 0 ? 'a whole number' : `${min} plus a multiple of ${step}`,
    number,
  );
}

/** A variant's name is all text, so numbers and booleans may come spelt out, and words in any case. */
export function checkOptionValue(option: Option, value: unknown, field: string): Json {
  if ('min' in option) return checkNumber(value, field, option);
  const word = typeof value === 'string' ? value.toLowerCase() : undefined;
  if (typeof option.default === 'boolean')
    return check.boolean(word === 'true' || (word === 'false' ? false : value), field);
  if (typeof option.default !== 'string') {
    checkDepth(value, field);
    checkDefinitions(value, field);
    // As written, so that a plugin can tell what was left out.
    return value as Json;
  }
  const text = check.text(value, field, LONGEST_TEXT);
  const choices = 'choices' in option ? option.choices : undefined;
  if (!choices || choices.includes(text)) return text;
  const alike = choices.filter((choice) => choice.toLowerCase() === word);
  // A default is used as it is written, so it must be exact.
  if (alike.length === 1 && text !== option.default) return alike[0];
  throw new Refusal(
    'wrong-value',
    { field, value: text, choices },
    `${field} cannot be ${check.describeValue(text)}.${suggest(text, choices)}`,
    field.split('.'),
  );
}

function checkKind(given: Record<string, unknown>, field: string): Option {
  const value = given.default;
  if (typeof value === 'boolean') return { default: value };
  if (Array.isArray(value)) return { default: value };
  if (typeof value === 'string') {
    const choices = check.optional(given.choices, `${field}.choices`, (each, at) =>
      check.list(each, at, 200, check.text),
    );
    return choices ? { default: value, choices } : { default: value };
  }
  if (typeof value !== 'number')
    return check.refuse(`${field}.default`, 'a boolean, a number, a text or a list of pieces', value);
  const min = check.number(given.min, `${field}.min`, -MOST, MOST);
  const max = check.number(given.max, `${field}.max`, min, MOST);
  const step = check.optional(given.step, `${field}.step`, (each, at) => check.number(each, at, 1e-9, MOST));
  return step ? { default: value, min, max, step } : { default: value, min, max };
}

export function checkOptions(value: unknown): Record<string, Option> {
  return check.named(value, 'options', LIMITS.options, (each, field) => {
    const given = check.isRecord(each) ? each : check.refuse(field, 'an object such as { default: true }', each);
    for (const name of Object.keys(given))
      check.known(name, `field of ${field}`, [
        'label',
        'default',
        'min',
        'max',
        'step',
        'choices',
        'subject',
        'onlyWith',
      ]);
    const option = checkKind(given, field);
    checkOptionValue(option, option.default, `${field}.default`);
    if (given.subject !== undefined) option.subject = check.text(given.subject, `${field}.subject`);
    if (given.onlyWith !== undefined) option.onlyWith = check.oneOf(given.onlyWith, `${field}.onlyWith`, RULE_NAMES);
    return given.label === undefined ? option : { label: check.text(given.label, `${field}.label`), ...option };
  });
}
