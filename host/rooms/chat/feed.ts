// Sends a room's lines to those who asked for chat. What it costs depends on how many listen, and not on how many talk.
import { Refusal } from '../../../core/errors.ts';
import type { ChatLine, ChatMessage } from '../../../core/match/chat.ts';
import type { Connection } from '../connection.ts';
import { CHAT_RATE, Pacer } from '../traffic.ts';

/** Lines that come sooner after a message wait, and go together. */
const BATCH_MS = 250;
const BURST_BYTES = 6000;
/** Half the burst is saved for those who have been quiet, so that a loud few cannot shut them out. */
const RESERVE_MS = (BURST_BYTES / 2 / CHAT_RATE) * 1000;

export class ChatFeed {
  private readonly readers = new Set<Connection>();
  private readonly pacer = new Pacer(CHAT_RATE / 1000, BURST_BYTES);
  private waiting: ChatLine[] = [];
  private sendAt = -Infinity;

  has(connection: Connection): boolean {
    return this.readers.has(connection);
  }

  /** Sends `earlier` at once, but for the lines that are about to go to everyone. */
  add(connection: Connection, earlier: ChatLine[]): void {
    for (const reader of this.readers) if (!reader.open) this.readers.delete(reader);
    this.readers.add(connection);
    connection.say({ type: 'chat', lines: earlier.filter((line) => !this.waiting.includes(line)), whole: true });
  }

  /** Throws a `Refusal` if the room has no space for a line now. */
  needSpace(hasBeenQuiet: boolean, now: number): void {
    if (!this.pacer.isFree(hasBeenQuiet ? now : now - RESERVE_MS))
      throw new Refusal('too-often', { what: 'room-lines' }, 'Too many people are talking. Try again in a moment.');
  }

  post(line: ChatLine, now: number): void {
    this.pacer.pay(JSON.stringify(line), now);
    this.waiting.push(line);
  }

  tick(now: number): void {
    if (this.waiting.length === 0 || now < this.sendAt) return;
    const text = JSON.stringify({ type: 'chat', lines: this.waiting } satisfies ChatMessage);
    this.waiting = [];
    this.sendAt = now + BATCH_MS;
    for (const reader of this.readers) reader.send(text);
  }
}
