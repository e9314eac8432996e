// One board of a match on one screen, as a stage and a menu need it.
import type { Effect } from '../../../core/engine/effects.ts';
import type { PieceView, View } from '../../../core/engine/view.ts';
import type { Phase, Showable, Watcher } from '../../game/client.ts';
import { applyDelta } from '../../game/deltas.ts';
import { EarlyKeys } from '../../game/early-keys.ts';
import type { BoardUpdate, SeatEntry } from '../../game/worker/local-match.ts';

type Untimed<Entry> = Entry extends unknown ? Omit<Entry, 'time'> : never;
export type SeatInput = Untimed<SeatEntry['entry']>;

/** What a seat needs of its match. */
export interface SeatHost {
  readonly phase: Phase;
  readonly count: number;
  readonly round: number;
  /** The one seat that sounds the countdown and the round's end. */
  readonly announcer: number;
  send(seat: number, input: SeatInput, moment: number): Promise<void>;
}

/** Of a bot's board. Each of its moves would drown the people's own. */
const NOTICED = ['score', 'announce', 'choose', 'burst', 'flash', 'shake'];

export class SeatClient implements Showable {
  view: View | undefined;
  pieces: PieceView[] = [];
  menusAnswered = 0;
  readonly earlyKeys = new EarlyKeys();

  private readonly watchers = new Set<Watcher>();
  private effects: Effect[] = [];

  constructor(
    private readonly match: SeatHost,
    readonly seat: number,
    private readonly isBot: boolean,
  ) {}

  /** For sound. A board that is knocked out is over, though the round goes on. */
  get phase(): Phase {
    const { phase, announcer } = this.match;
    if (phase === 'over') return announcer === this.seat ? 'over' : 'paused';
    return this.view?.result && !this.isBot ? 'over' : phase;
  }

  get count(): number {
    return this.match.announcer === this.seat ? this.match.count : 0;
  }

  get round(): number {
    return this.match.round;
  }

  key(action: string, down: boolean, moment: number): void {
    const { phase } = this.match;
    if (phase === 'running' || (!down && (phase === 'paused' || phase === 'countdown')))
      void this.match.send(this.seat, { kind: 'key', action, down }, moment);
  }

  pressEarlyKeys(start: number): void {
    for (const [press, moment] of this.earlyKeys.pressesAt(start)) void this.match.send(this.seat, press, moment);
  }

  async choose(choice: string): Promise<void> {
    const menu = this.view?.menu?.menu;
    if (menu !== undefined) await this.match.send(this.seat, { kind: 'choose', menu, choice }, performance.now());
  }

  watch(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  take({ delta, effects, pieces }: BoardUpdate): void {
    this.view = applyDelta(this.view, delta);
    this.pieces = pieces ?? this.pieces;
    if (effects.some(({ type }) => type === 'choose')) this.menusAnswered++;
    this.effects = this.effects.concat(this.isBot ? effects.filter(({ type }) => NOTICED.includes(type)) : effects);
  }

  paint(now: number): void {
    const effects = this.effects.splice(0);
    for (const watcher of this.watchers) watcher(effects, now);
  }
}
