// Seats bots in a room, and plays matches with them.
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../core/errors.ts';
import { positionOf } from '../../core/formats/tbp.ts';
import type { MatchResult, PinnedStack, RoomState, SeatState } from '../../core/match/protocol.ts';
import { unpin } from '../../core/match/stacks.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../package.ts';
import { BotSeat, type SeatPlan } from './bot-seat.ts';
import { dialRoom } from './dial.ts';
import type { Remote } from './remote.ts';

const JOIN_MS = 20_000;
const TICK_MS = 12;
/** A command that is sent as a connection drops is lost, so it is repeated this often. */
const REPEAT_MS = 1000;

export interface BotMatchSettings {
  remote: Remote;
  roomId: string;
  seats: SeatPlan[];
  /** The room is someone else's, who decides when a match starts and stops. */
  isGuest: boolean;
  /** The longest that a match may last. */
  seconds: number;
  say(note: string): void;
}

/** Each method throws a `Refusal` that says why the bots cannot go on. Call `leave` whatever happens. */
export class BotMatch {
  private readonly seats: BotSeat[] = [];
  /** By hash. */
  private readonly plugins = new Map<string, LoadedPlugin>();
  /** The hash of the stack that the bots are able to play. */
  private prepared: string | undefined;
  private hadCompany = false;
  private hasPlayed = false;

  constructor(private readonly settings: BotMatchSettings) {}

  /** Once the bots have entered. */
  get room(): RoomState {
    return this.seats[0].link.room as RoomState;
  }

  /** Whether any plugin of the room's game hears the other boards. */
  get hasAttacks(): boolean {
    return [...this.plugins.values()].some(({ manifest }) => 'receive' in manifest.hooks);
  }

  async enter(): Promise<void> {
    const { remote, roomId, seats, say } = this.settings;
    const { root } = remote;
    // One at a time, so that the seats are in this order.
    for (const plan of seats) {
      const seat = new BotSeat(plan, { dial: dialRoom(root, roomId), stackOf: (pinned) => this.stackOf(pinned), say });
      this.seats.push(seat);
      if (!(await this.until(() => seat.link.room, JOIN_MS)))
        throw new Refusal(
          'unreachable',
          { service: root },
          `Cannot open a WebSocket to ${root}. A proxy in front of it must pass upgrades on.`,
        );
      const limit = this.room.settings.seats;
      if (seat.member?.role !== 'player')
        throw new Refusal('over-limit', { what: 'seats', limit }, `The room is full: all ${limit} seats are taken.`);
    }
    await this.prepare();
    const numbered = seats.filter(({ outside }) => outside).length > 1;
    await this.meanwhile(Promise.all(this.seats.map((seat, index) => seat.start(numbered ? ` ${index + 1}` : ''))));
  }

  /** Plays the next match. One that outlasts `seconds` is stopped, and its result has a `problem`. */
  async play(): Promise<MatchResult> {
    const { isGuest, seconds, seats } = this.settings;
    await this.begin();
    this.hasPlayed = true;
    // The host may have changed the game while a "ready" was on its way.
    await this.prepare();
    const result = () => this.room.result;
    if (await this.until(result, seconds * 1000)) return result() as MatchResult;
    const orTire = seats.every(({ outside }) => outside) ? '' : ', or tire the bots sooner with --stamina';
    const late = `Nobody had won after ${seconds} s. Allow longer with --seconds${orTire}.`;
    if (isGuest) throw new Refusal('match-stopped', {}, `Left the match. ${late}`);
    for (let waited = 0; waited < JOIN_MS && !result(); waited += REPEAT_MS) {
      this.seats[0].link.send({ type: 'stop' });
      await this.until(result, REPEAT_MS);
    }
    const found = result();
    if (!found) throw new Refusal('match-stopped', {}, 'The server gave no result.');
    return found.problem === null ? found : { ...found, problem: late };
  }

  async leave(): Promise<void> {
    await Promise.all(this.seats.map((seat) => seat.leave()));
  }

  /** Stays ready, through the host's changes and other people's matches, until the bots' own match begins. */
  private async begin(): Promise<void> {
    const isOurs = (players?: SeatState[]) => players?.some(({ member }) => member === this.seats[0].link.you);
    // A match that cannot start has a result at once. The one before it, if the bots played in it, had no problem.
    const begun = (): unknown => {
      const { match, result } = this.room;
      return isOurs(match?.seats) || (isOurs(result?.players) && (!this.hasPlayed || result?.problem));
    };
    const deadline = performance.now() + (this.settings.isGuest ? Infinity : JOIN_MS);
    while (!begun()) {
      if (performance.now() > deadline) throw new Refusal('match-stopped', {}, 'The server did not start the match.');
      this.checkWelcome();
      await this.prepare();
      for (const { link, member } of this.seats)
        if (!member?.ready && !this.room.match) link.send({ type: 'ready', ready: true });
      await this.until(begun, REPEAT_MS);
    }
  }

  private checkWelcome(): void {
    if (this.seats.some(({ member }) => member?.role === 'spectator'))
      throw new Refusal('match-stopped', {}, "The room's host has made the bot a spectator, so it has left.");
    const ours = this.seats.map(({ link }) => link.you);
    const hasCompany = this.room.members.some(({ id, pace }) => pace === null && !ours.includes(id));
    if (this.settings.isGuest && this.hadCompany && !hasCompany)
      throw new Refusal('match-stopped', {}, 'Everyone else has left the room.');
    this.hadCompany ||= hasCompany;
  }

  /** Fetches the room's game, which its host may change at any time, and sees that the outside bots can play it. */
  private async prepare(): Promise<void> {
    const { remote, seats } = this.settings;
    while (this.prepared !== this.room.stack.hash) {
      const pinned = this.room.stack;
      const fetching = pinned.plugins
        .filter(({ hash }) => !this.plugins.has(hash))
        .map(async ({ hash }) => this.plugins.set(hash, await remote.ask<LoadedPlugin>('GET', `api/code/${hash}`)));
      await this.meanwhile(Promise.all(fetching));
      const stack = this.stackOf(pinned);
      if (stack && seats.some(({ outside }) => outside)) checkProtocol(stack);
      this.prepared = pinned.hash;
    }
  }

  private stackOf(pinned: PinnedStack): Stack | undefined {
    const loaded = pinned.plugins.flatMap(({ hash }) => this.plugins.get(hash) ?? []);
    return loaded.length === pinned.plugins.length ? unpin(pinned, loaded) : undefined;
  }

  /** Keeps the connections alive until `work` is done. */
  private async meanwhile(work: Promise<unknown>): Promise<void> {
    const timer = setInterval(() => {
      for (const { link } of this.seats) link.tick();
    }, REPEAT_MS / 4);
    await work.finally(() => clearInterval(timer));
  }

  /** Plays on until `done`, and returns false if `ms` pass first. */
  private async until(done: () => unknown, ms: number): Promise<boolean> {
    for (const end = performance.now() + ms; !done(); await sleep(TICK_MS)) {
      for (const seat of this.seats) {
        seat.tick();
        // The sockets are served between one bot's thinking and the next.
        await setImmediate();
      }
      if (performance.now() > end) return Boolean(done());
    }
    return true;
  }
}

/** Throws a `Refusal` for a variant that an outside bot cannot be told of. */
function checkProtocol(stack: Stack): void {
  const session = new Session(sandbox(), stack, { seed: 1, inRoom: true });
  try {
    if (!session.result) positionOf(session.state, session.game.stats);
  } finally {
    session.close();
  }
}
