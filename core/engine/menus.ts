// A question for the player. The game stands still until it is answered.
import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { MenuContent } from '../plugin-api.ts';
import { type State, SUBFRAMES } from './state.ts';

/** A room's clock cannot stop for one player, so there the first choice is taken after this many frames. */
export const ROOM_MENU_FRAMES = 600;
export const LONGEST_NAME = 64;

export interface Menu extends MenuContent {
  menu: string;
  /** The place in the stack of the plugin that asked. */
  plugin: number;
}

function checkChoice(value: unknown, field: string): Menu['choices'][number] {
  const { id, label, description } = check.record(value, field);
  return {
    id: check.text(id, `${field}.id`, LONGEST_NAME),
    label: check.text(label, `${field}.label`),
    ...(description !== undefined && { description: check.text(description, `${field}.description`, 500) }),
  };
}

export function ask(state: State, plugin: number, name: unknown, content: unknown): void {
  const menu = check.text(name, 'the name of the menu for ask', LONGEST_NAME);
  const given = check.record(content, 'the content for ask');
  const title = check.text(given.title, 'the title for ask');
  const choices = check.list(given.choices, 'choices', LIMITS.choices, checkChoice);
  if (choices.length === 0) check.refuse('choices', `a list of 1 to ${LIMITS.choices}`, choices);
  const twice = choices.find(({ id }, index) => choices.findIndex((other) => other.id === id) < index);
  if (twice)
    throw new Refusal('duplicate', { what: 'choice', name: twice.id }, `two choices have the id "${twice.id}".`);
  if (state.menus.length === LIMITS.menus)
    throw new Refusal('over-limit', { what: 'menus', limit: LIMITS.menus }, `at most ${LIMITS.menus} menus can wait.`);
  state.menus = [...state.menus, { plugin, menu, title, choices }];
}

/** Throws a `Refusal` unless that menu is open and offers `choice`. */
export function checkAnswer({ menu: open }: State, menu: string, choice: string): void {
  if (open?.menu !== menu) throw new Refusal('not-now', { action: 'choose' }, 'That menu is not open.');
  check.known(
    choice,
    'choice',
    open.choices.map(({ id }) => id),
  );
}

export function answer(state: State, choice: string): void {
  const [{ plugin, menu, title, choices }, ...rest] = state.menus;
  state.menus = rest;
  state.menuAge = 0;
  const label = choices.find(({ id }) => id === choice)?.label ?? choice;
  state.emit?.({ type: 'choose', frame: state.frame, title, label });
  state.plugins.choose(plugin, menu, choice);
}

/** One frame of a room's clock, in which the game does not move. Returns true once the menu's time is up. */
export function waitInRoom(state: State): boolean {
  const passed = ++state.frame * SUBFRAMES - state.now;
  state.waited++;
  state.now += passed;
  state.nextShift += passed;
  state.dropGuardUntil += passed;
  for (const key of state.keys.values()) {
    key.since += passed;
    key.repeatAt += passed;
  }
  return ++state.menuAge >= ROOM_MENU_FRAMES;
}
