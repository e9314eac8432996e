// Commands on their way to a room. A held key repeats far faster than the server allows, so they are paced here.
import type { RoomLink } from '../../../core/match/link.ts';
import type { Command } from '../../../core/match/protocol.ts';

const AT_ONCE = 20;
/** Just under the server's five a second. */
const EVERY_MS = 250;

/** Of two commands with one subject, the later makes the earlier needless. */
function subjectOf(command: Command): string {
  if (command.type === 'settings') return `settings ${Object.keys(command.settings)}`;
  if (command.type === 'unban') return `unban ${command.ban}`;
  return 'member' in command ? `${command.type} ${command.member}` : command.type;
}

export class Outbox {
  private readonly waiting = new Map<string, Command>();
  private allowed = AT_ONCE;
  private countedAt = 0;

  constructor(private readonly link: Pick<RoomLink, 'status' | 'send'>) {}

  add(command: Command, now: number): void {
    this.waiting.delete(subjectOf(command));
    this.waiting.set(subjectOf(command), command);
    this.flush(now);
  }

  /** Call it a few times a second. Nothing goes while the connection is down. */
  flush(now: number): void {
    this.allowed = Math.min(AT_ONCE, this.allowed + (now - this.countedAt) / EVERY_MS);
    this.countedAt = now;
    for (const [subject, command] of this.waiting) {
      if (this.allowed < 1 || this.link.status !== 'open') return;
      this.allowed--;
      this.waiting.delete(subject);
      this.link.send(command);
    }
  }
}
