// What a member of a large room is sent. A small room's traffic needs no bound, and has none.
import { ROOM_LIMITS } from '../../core/match/protocol.ts';

/** In bytes a second. They leave room for plugins' messages within 15 KB. */
export const CROWD_RATES = { boards: 8000, followed: 2000, state: 3000, corrections: 2000, ownFields: 500 } as const;

/** In bytes a second, in a room of any size. */
export const CHAT_RATE = 500;

export function isCrowd(players: number): boolean {
  return players > ROOM_LIMITS.usualSeats;
}

/** Lets a message go whenever those before it have been paid for, so that none is ever too large to send. */
export class Pacer {
  private paidAt = -Infinity;

  /** `rate` is in bytes for each unit of time. Up to `burst` bytes that went unused can be spent later. */
  constructor(
    private readonly rate: number,
    private readonly burst = 0,
  ) {}

  isFree(now: number): boolean {
    return now >= this.paidAt;
  }

  pay(text: string, now: number): void {
    this.paidAt = Math.max(this.paidAt, now - this.burst / this.rate) + Buffer.byteLength(text) / this.rate;
  }
}
