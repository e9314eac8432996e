// A room's game and settings, and what has to be agreed again when they change.
import { Refusal } from '../../core/errors.ts';
import type { Handicap, RoomSettings } from '../../core/match/protocol.ts';
import { stackForSeat } from '../../core/match/stacks.ts';
import type { Stack, Stackable } from '../../core/stack/resolve.ts';
import type { Member, Members } from './members.ts';

export interface RulesServices {
  /** Call it before `resolve`. It gives a promise only if it has to wait. */
  prepare?(variant: string): Promise<void> | undefined;
  /** Throws a `Refusal`. */
  resolve(variant: string): Stack<Stackable>;
}

export class RoomRules {
  stack: Stack<Stackable>;
  /** Counts the changes that take back every ready. */
  revision = 0;

  constructor(
    public settings: RoomSettings,
    private readonly services: RulesServices,
    private readonly members: Members,
  ) {
    this.stack = services.resolve(settings.variant);
  }

  needSeat(): void {
    const { seats } = this.settings;
    if (this.members.players.length >= seats)
      throw new Refusal('over-limit', { what: 'seats', limit: seats }, `All ${seats} seats are taken.`);
  }

  change(given: Partial<RoomSettings>): void {
    const { members } = this;
    const settings = { ...this.settings, ...given };
    if (settings.seats < members.players.length)
      throw new Refusal(
        'wrong-value',
        { field: 'seats', min: members.players.length },
        `There are ${members.players.length} players, so there must be at least as many seats.`,
      );
    // Naming the same variant again takes up any edit to its plugins.
    if (given.variant !== undefined) this.stack = this.services.resolve(given.variant);
    if (given.variant !== undefined || given.firstTo !== undefined) this.revise();
    this.settings = settings;
    for (const member of members.all) {
      try {
        stackForSeat(this.stack, 0, member.handicap);
      } catch {
        member.handicap = {};
      }
    }
  }

  setHandicap(member: Member, handicap: Handicap): void {
    member.handicap = handicap;
    this.revise();
  }

  private revise(): void {
    this.revision++;
    this.members.unready();
  }
}
