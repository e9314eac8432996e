// The rules in force. They are fetched when first read, and after that the host tells only what has changed.
import type { Rules } from '../../plugin-api.ts';
import { ask, freeze } from './host.ts';

const { assign } = Object;

let fetched: Rules | undefined;
let amended: Partial<Rules> = {};
let rules: Readonly<Rules> | undefined;

export function getRules(): Readonly<Rules> {
  if (rules) return rules;
  fetched ??= ask<Rules>('rules');
  rules = freeze({ ...fetched, ...amended });
  return rules;
}

export function noteRules(changed: Partial<Rules>): void {
  if (fetched) assign(fetched, changed);
  rules = undefined;
}

/** Changes what plugins read, and not what the engine does. */
export function amendRules(given: Partial<Rules>): void {
  amended = { ...amended, ...given };
  rules = undefined;
}
