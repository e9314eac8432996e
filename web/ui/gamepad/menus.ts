// Steers whatever is on the page with any gamepad, whenever no game is taking it.
import { connectedPads, menusHavePad, pollPads } from '../../input/gamepad.ts';
import { getSettings } from '../../settings/store.ts';
import { openDialog } from './controls.ts';
import { Cursor } from './cursor.ts';
import type { Way } from './nearest.ts';

const REPEAT_MS = { first: 400, next: 100 };
/** A game ends in the middle of play, so a press this soon after was meant for it. */
const AFTERMATH_MS = 1000;
const BOUND_WAYS = { left: 'Left', right: 'Right', softDrop: 'Down', hardDrop: 'Up' } as const;

/** A cross that the browser gives as two further axes steers once it is bound to the piece's four ways. */
function wayOf(code: string): Way | undefined {
  if (!code.startsWith('PadAxis')) return /(Up|Right|Down|Left)$/.exec(code)?.[1] as Way | undefined;
  return Object.entries(BOUND_WAYS).find(([action]) => getSettings().bindings[action].includes(code))?.[1];
}

/** One that has `data-watched` is played by a bot. */
function isPlayed(game: HTMLElement): boolean {
  const { phase, watched } = game.dataset;
  const focused = document.activeElement;
  const listens = game.contains(focused) || (game.tabIndex < 0 && !openDialog());
  if (!listens || watched !== undefined) return false;
  if (phase !== 'paused') return phase !== 'over' && phase !== 'failed';
  // With no banner over it, a paused game may be waiting for its first press.
  return !game.querySelector('.banner') && (focused === game || focused === document.body);
}

function goBack(): void {
  const focused = document.activeElement;
  const dialog = openDialog();
  const resume = document.querySelector<HTMLElement>('.game[data-phase=paused] .banner .primary');
  const unfolded = document.querySelector<HTMLElement>(':is(.top *, :focus)[aria-expanded=true]');
  const summary = focused?.closest('details[open]')?.querySelector('summary');
  const closer = summary ?? (dialog ? undefined : (unfolded ?? resume));
  if (closer) {
    closer.focus();
    closer.click();
  } else if (dialog) dialog.close();
  // A pad cannot come back from another site.
  else if ((window as { navigation?: { canGoBack: boolean } }).navigation?.canGoBack) history.back();
  else document.querySelector<HTMLElement>('.brand')?.click();
}

class Menus {
  private readonly cursor = new Cursor();
  private readonly polls: (() => void)[] = [];
  private readonly actions: Readonly<Record<string, () => void>> = {
    Pad0: () => this.cursor.press(),
    Pad1: () => this.cursor.letGo() || goBack(),
    Pad4: () => this.cursor.step(-1),
    Pad5: () => this.cursor.step(1),
  };
  /** A pad has been used since any key or pointer was. */
  private inUse = false;
  private lastPad: number | undefined;
  private running: HTMLElement | undefined;
  private deafUntil = 0;
  private hearing = false;
  private held: { pad: number; code: string; repeatAt: number } | undefined;
  private due: (() => void) | undefined;

  putAway(): void {
    this.inUse = false;
    this.cursor.hide();
  }

  frame(now: number): void {
    const { cursor, due } = this;
    this.due = undefined;
    const games = [...document.querySelectorAll<HTMLElement>('.game[data-phase]')];
    this.noteStop(games, now);
    const wasFree = menusHavePad.current;
    const isPlaying = games.some(isPlayed);
    const isFree = !isPlaying && !document.querySelector('[data-takes-pad]');
    menusHavePad.current = isFree;
    // The press that ended another's turn with the pad is still that one's.
    this.hearing = wasFree && isFree && document.hasFocus();
    if (!this.hearing) this.held = undefined;
    if (isPlaying) cursor.hide();
    else if (this.hearing && due) due();
    else if (isFree && this.inUse && document.querySelector('main:not(.waiting), dialog:modal')) cursor.find();
    for (let pad = this.polls.length; pad < connectedPads().length; pad++) {
      const hear = (code: string, down: boolean): void => (down ? this.down(pad, code) : this.up(pad, code));
      this.polls.push(pollPads(hear, () => [connectedPads()[pad]]));
    }
    for (const poll of this.polls) poll();
    this.repeat();
  }

  /** A game that its player has just paused hands the pad over, even if it has no banner. */
  private noteStop(games: HTMLElement[], now: number): void {
    const { running } = this;
    this.running = games.find((game) => game.dataset.phase === 'running' && isPlayed(game));
    if (!running || this.running) return;
    if (running.dataset.phase !== 'paused') this.deafUntil = now + AFTERMATH_MS;
    else if (this.inUse) this.cursor.find();
  }

  private down(pad: number, code: string): void {
    // Another player's first press may be meant to take a seat.
    const isNewcomer = (this.lastPad ?? pad) !== pad;
    this.lastPad = pad;
    this.inUse = true;
    const now = performance.now();
    if (!this.hearing || isNewcomer || now < this.deafUntil) return;
    const way = wayOf(code);
    if (way) this.cursor.move(way);
    // With no mark on the screen, nobody knows what a press would press.
    else if (code === 'Pad0' && !this.cursor.find()) return;
    if (way || code in this.actions) this.held = { pad, code, repeatAt: now + REPEAT_MS.first };
  }

  /** A button acts a frame after its release, so that a game which it starts finds it up. */
  private up(pad: number, code: string): void {
    if (this.held?.pad !== pad || this.held.code !== code) return;
    this.held = undefined;
    this.due = this.actions[code];
  }

  private repeat(): void {
    const { held } = this;
    const way = held && wayOf(held.code);
    if (!way || performance.now() < held.repeatAt) return;
    held.repeatAt = performance.now() + REPEAT_MS.next;
    this.cursor.move(way);
  }
}

export function steerMenus(): void {
  const menus = new Menus();
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, () => menus.putAway(), true);
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    menus.frame(now);
  });
}
