// A bot that plays in a room as a person's browser does.
import { Bot } from '../bot/bot.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Session } from '../session.ts';
import type { Stack } from '../stack/resolve.ts';
import { type LinkSettings, RoomLink } from './link.ts';
import { Prediction } from './prediction.ts';
import { frameOf, type PinnedStack, type ServerMessage } from './protocol.ts';

/** Further behind than this, it lets the frames go by, as its inputs would come too late. */
const CATCH_UP_FRAMES = 20;

export interface BotPlayerSettings extends Omit<LinkSettings, 'onChange'> {
  sandbox: Sandbox;
  stackOf(pinned: PinnedStack): Stack;
  /** In pieces a second. */
  pace: number;
  onChange?: LinkSettings['onChange'];
}

export class BotPlayer {
  readonly link: RoomLink;
  prediction: Prediction | undefined;
  private playing: { session: Session; bot: Bot } | undefined;

  constructor(private readonly settings: BotPlayerSettings) {
    this.link = new RoomLink({ ...settings, onChange: (message) => this.take(message) });
  }

  /** Call it about once a frame. */
  tick(): void {
    const { link, prediction } = this;
    link.tick();
    if (!prediction || prediction.final || link.status !== 'open') return;
    const frame = frameOf(link.timeAt(this.settings.now()));
    if (frame < 0) return;
    const { session } = prediction;
    if (this.playing?.session !== session)
      this.playing = { session, bot: new Bot(session, { framesPerPiece: 60 / this.settings.pace }) };
    prediction.advanceTo(frame - CATCH_UP_FRAMES);
    while (session.frame < frame && !session.result) {
      prediction.advanceTo(session.frame + 1);
      this.playing.bot.act();
    }
    prediction.advanceTo(frame);
    for (const play of prediction.report()) link.send(play);
  }

  private take(message?: ServerMessage): void {
    const { sandbox, stackOf, onChange } = this.settings;
    const { round } = this.link;
    if (message?.type === 'round') {
      this.prediction?.close();
      this.prediction = undefined;
    } else if (message?.type === 'sync' || message?.type === 'mail') {
      if (this.prediction) this.prediction.hear(message);
      else if (message.type === 'sync' && round?.you)
        this.prediction = new Prediction(sandbox, stackOf(round.you.stack), round, message);
    }
    onChange?.(message);
  }
}
