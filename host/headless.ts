import { pathOfAsset } from '../core/assets.ts';
import * as check from '../core/check.ts';
import type { Position } from '../core/engine/arrange.ts';
import type { Effect, Listener } from '../core/engine/effects.ts';
import { cellsOf } from '../core/engine/pieces.ts';
import { PluginFault } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import type { Cell, Json, Rules } from '../core/plugin-api.ts';
import { replayOf } from '../core/replay/replay.ts';
import type { Stack } from '../core/stack/resolve.ts';
import { checkInput } from '../core/timeline/log.ts';
import type { Session } from '../core/timeline/session.ts';
import { Timeline } from '../core/timeline/timeline.ts';
import type { GameSettings, HeadlessGame } from './index.ts';
import { sandbox } from './package.ts';
import { writeWithAssets } from './plugins/assets.ts';
import { openCatalogue, resolveLocal } from './plugins/catalogue.ts';

/** A test plays with the clock stopped, so each press earns the fuel of the time that a person would take. */
const FRAMES_A_PRESS = 20;
export const REMEMBERED = 1000;

export function logToStderr(plugin: string, text: string): void {
  console.error(`[${plugin}] ${text}`);
}

/** What a test reads of a game's effects. */
export type Heard = Pick<HeadlessGame, 'announcements' | 'sent' | 'sounds'>;

export function heardIn(effect: Effect): Partial<Heard> {
  if (effect.type === 'score') return { announcements: effect.labels };
  if (effect.type === 'announce') return { announcements: [effect.text] };
  const { frame } = effect;
  if (effect.type === 'tone') return { sounds: [{ frame, kind: 'tone' }] };
  if (effect.type === 'sound') return { sounds: [{ frame, kind: 'sound', file: pathOfAsset(effect.sound) }] };
  if (effect.type === 'music' && effect.track !== null) {
    const { track } = effect;
    return { sounds: [{ frame, kind: 'music', ...(typeof track === 'string' && { file: pathOfAsset(track) }) }] };
  }
  return effect.type === 'send' ? { sent: [{ plugin: effect.plugin, message: effect.message, to: effect.to }] } : {};
}

function remember<T>(list: T[], items: T[] = []): void {
  list.push(...items);
  if (list.length > REMEMBERED) list.splice(0, list.length - REMEMBERED);
}

export function stackFor(variant: string, { plugins, log = logToStderr }: GameSettings): Stack {
  const catalogue = openCatalogue(plugins);
  for (const { path, message } of catalogue.problems) log('minosmith', `Skipped ${path}\n${message}`);
  return resolveLocal(variant, catalogue);
}

export class Headless implements HeadlessGame {
  readonly announcements: string[];
  readonly sent: HeadlessGame['sent'];
  readonly sounds: HeadlessGame['sounds'];
  private readonly timeline: Timeline;

  /** `before` is what the game that `open` gives had already said. */
  constructor(
    open: (listener: Listener) => Timeline,
    private readonly log: NonNullable<GameSettings['log']>,
    before: Heard = { announcements: [], sent: [], sounds: [] },
  ) {
    this.announcements = [...before.announcements];
    this.sent = structuredClone(before.sent);
    this.sounds = structuredClone(before.sounds);
    this.timeline = open((effect) => {
      if (effect.type === 'log') log(effect.plugin, effect.text);
      const { announcements, sent, sounds } = heardIn(effect);
      remember(this.announcements, announcements);
      remember(this.sent, sent);
      remember(this.sounds, sounds);
    });
  }

  static open(variant: string, settings: GameSettings): Headless {
    const { seed = 1, handling, saved, log = logToStderr } = settings;
    const stack = stackFor(variant, settings);
    const game = new Headless((listener) => new Timeline(sandbox(), stack, { seed, handling, saved, listener }), log);
    game.throwFault();
    return game;
  }

  get piece(): HeadlessGame['piece'] {
    const { piece } = this.session.state;
    if (piece === null || this.result) return null;
    const cells = cellsOf(piece).sort(([ax, ay], [bx, by]) => ay - by || ax - bx);
    return { id: piece.kind.id, rotation: piece.rotation, cells };
  }

  get queue(): string[] {
    return this.session.state.queue.map(({ kind }) => kind.id);
  }

  get held(): string | null {
    return this.session.state.held?.kind.id ?? null;
  }

  get stats(): Record<string, number> {
    return this.session.game.stats;
  }

  get rules(): Rules {
    return { ...this.session.state.rules };
  }

  get result(): HeadlessGame['result'] {
    const { result } = this.session;
    return result && { outcome: result.outcome, reason: result.reason };
  }

  get fields(): HeadlessGame['fields'] {
    return structuredClone(Object.fromEntries(this.session.state.display.fields));
  }

  get marks(): HeadlessGame['marks'] {
    return structuredClone([...this.session.state.display.layers.values()].flat());
  }

  get drawings(): HeadlessGame['drawings'] {
    const { drawn } = this.session.state.display;
    return structuredClone(
      drawn.flatMap(({ name, place, drawings }) => drawings.map((each) => ({ ...each, layer: name, place }))),
    );
  }

  get menu(): HeadlessGame['menu'] {
    const open = this.session.state.menu;
    return open && { menu: open.menu, title: open.title, choices: open.choices.map((choice) => ({ ...choice })) };
  }

  get saved(): HeadlessGame['saved'] {
    return structuredClone(this.session.state.saved);
  }

  choose(choice: string): void {
    this.session.refuel(FRAMES_A_PRESS);
    this.session.choose(check.text(choice, 'choice'));
    this.throwFault();
  }

  arrange(position: Position): void {
    if (!this.isOver) this.session.arrange(position);
  }

  press(action: string): void {
    this.checkAction(action);
    this.play(() => {
      this.session.refuel(FRAMES_A_PRESS);
      this.session.press(action);
    });
  }

  release(action: string): void {
    this.checkAction(action);
    this.play(() => this.session.release(action));
  }

  tap(action: string): void {
    this.press(action);
    this.release(action);
  }

  receive(plugin: string, message: Json, sender = 1): void {
    check.known(
      plugin,
      'plugin in this game',
      this.session.stack.entries.map((entry) => entry.plugin.manifest.id),
    );
    this.play(() => this.session.input(checkInput({ kind: 'message', plugin, sender, message })));
  }

  tick(frames = 1): void {
    this.play(() => this.session.tick(check.whole(frames, 'frames', 0, 1000 * LIMITS.replayFrames)));
  }

  picture(): string[] {
    return this.session.state.board.picture();
  }

  cell(x: number, y: number): Cell | null {
    const cell = this.session.state.board.get(x, y);
    return structuredClone(cell);
  }

  replay(): Uint8Array {
    return writeWithAssets(replayOf(this.session));
  }

  fork(): HeadlessGame {
    return new Headless((listener) => this.timeline.fork({ listener }), this.log, this);
  }

  close(): void {
    this.timeline.close();
  }

  protected get isOver(): boolean {
    return this.session.result !== null;
  }

  private get session(): Session {
    return this.timeline.session;
  }

  private checkAction(action: string): void {
    check.known(check.text(action, 'action'), 'action', this.session.state.actions);
  }

  /** A game that is over ignores input, and throws its fault only once. */
  private play(input: () => void): void {
    if (this.isOver) return;
    input();
    this.throwFault();
  }

  private throwFault(): void {
    const fault = this.session.result?.fault;
    if (fault) throw new PluginFault(fault);
  }
}
