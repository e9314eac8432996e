// This page's side of a room's chat: the lines that have come, and the requests that await an answer.
import { errorFromData } from '../../../../core/errors.ts';
import { Allowance } from '../../../../core/match/allowance.ts';
import type { ChatLine, ChatRequest } from '../../../../core/match/chat.ts';
import type { RoomLink } from '../../../../core/match/link.ts';
import type { ServerMessage } from '../../../../core/match/protocol.ts';
import { Observable } from '../../../ui/hooks.ts';

const MOST_SHOWN = 150;

export interface ShownLine extends ChatLine {
  isOwn: boolean;
  isReported?: true;
}

export class ChatClient {
  /** `isOn` once the server has shown that it has chat. */
  readonly state = new Observable<{ isOn: boolean; lines: ShownLine[] }>({ isOn: false, lines: [] });
  private readonly waiting = new Map<number, { resolve(): void; reject(error: Error): void }>();
  /** The server ends a connection that sends commands much faster. */
  private readonly requests = new Allowance(2 / 1000, 20);
  private lastAsk = 0;

  constructor(private readonly link: Pick<RoomLink, 'status' | 'you' | 'send'>) {}

  /** This and `report` reject with the reason, in words for the player. */
  say(text: string): Promise<void> {
    // One that is this long is refused all the same. Whole, it might end the connection.
    return this.ask({ type: 'say', text: text.slice(0, 2000) });
  }

  async report(id: string): Promise<void> {
    await this.ask({ type: 'report', line: id });
    const lines = this.state.value.lines.map((line) =>
      line.id === id ? { ...line, isReported: true as const } : line,
    );
    this.state.change({ lines });
  }

  /** Call it with all that the link passes on. */
  take(message?: ServerMessage): void {
    if (message?.type === 'chat') {
      const { lines } = this.state.value;
      const fresh = message.lines.filter(({ id }) => !lines.some((line) => line.id === id));
      const added = fresh.map((line) => ({ ...line, isOwn: line.member === this.link.you }));
      this.state.change({ isOn: true, lines: [...lines, ...added].slice(-MOST_SHOWN) });
    } else if (message?.type === 'chatAnswer') {
      const asked = this.waiting.get(message.ask);
      this.waiting.delete(message.ask);
      if (message.refusal) asked?.reject(errorFromData(message.refusal));
      else asked?.resolve();
    } else if (this.link.status !== 'open') {
      for (const { reject } of this.waiting.values())
        reject(new Error('The connection was lost, so that may not have been sent.'));
      this.waiting.clear();
    }
  }

  private async ask(request: ChatRequest): Promise<void> {
    if (this.link.status !== 'open') throw new Error('The connection is down. Try again in a moment.');
    if (!this.requests.spend(1, performance.now())) throw new Error('That is too fast. Try again in a moment.');
    const ask = ++this.lastAsk;
    this.link.send({ ...request, ask });
    return new Promise((resolve, reject) => this.waiting.set(ask, { resolve, reject }));
  }
}
