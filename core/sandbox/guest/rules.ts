// The rules in force, fetched when first read after a change.
import type { Rules } from '../../plugin-api.ts';
import { ask, freeze } from './host.ts';

let rules: Readonly<Rules> | undefined;
let amended: Partial<Rules> = {};

export function getRules(): Readonly<Rules> {
  rules ??= freeze(Object.assign(ask<Rules>('rules'), amended));
  return rules;
}

export function forgetRules(): void {
  rules = undefined;
}

/** Changes what plugins read, and not what the engine does. */
export function amendRules(given: Partial<Rules>): void {
  amended = { ...amended, ...given };
  forgetRules();
}
