// A bot that plays in a room as a person's browser does.
import { Bot } from '../bot/bot.ts';
import { createRandom, streamSeed } from '../random.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import { frameOf } from '../timeline/log.ts';
import type { Session } from '../timeline/session.ts';
import { type LinkSettings, RoomLink } from './link.ts';
import { Prediction } from './prediction.ts';
import type { PinnedStack, ServerMessage } from './protocol.ts';

/** Further behind than this, it lets the frames go by, as its inputs would come too late. */
const CATCH_UP_FRAMES = 20;
/** A tired bot makes one more slip a second each time this many frames pass. */
const TIRING_FRAMES = 180;

export interface BotPlayerSettings extends Omit<LinkSettings, 'onChange'> {
  sandbox: Sandbox;
  stackOf(pinned: PinnedStack): Stack;
  /** In pieces a second. */
  pace: number;
  /** Frames after which it starts to slip, ever more often. Left out, it never does. */
  stamina?: number;
  onChange?: LinkSettings['onChange'];
}

export class BotPlayer {
  readonly link: RoomLink;
  prediction: Prediction | undefined;
  private random: (() => number) | undefined;
  private playing: { corrections: number; bot: Bot } | undefined;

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
    const { session, corrections } = prediction;
    if (this.playing?.corrections !== corrections)
      this.playing = { corrections, bot: new Bot(session, { framesPerPiece: 60 / this.settings.pace }) };
    prediction.advanceTo(frame - CATCH_UP_FRAMES);
    while (session.frame < frame && !session.result) {
      prediction.advanceTo(session.frame + 1);
      this.playing.bot.act();
      this.tire(session);
    }
    prediction.advanceTo(frame);
    for (const play of prediction.report()) link.send(play);
  }

  /** Bots dig their way out of almost any attack, so a match between them ends only if they wear out. */
  private tire(session: Session): void {
    const { stamina = Infinity } = this.settings;
    this.random ??= createRandom(streamSeed(session.seed, `seat ${this.link.round?.you?.seat}`));
    if (this.random() >= (session.frame - stamina) / TIRING_FRAMES / 60) return;
    for (const action of ['rotateCw', this.random() < 0.5 ? 'left' : 'right', 'hardDrop']) session.tap(action);
  }

  private take(message?: ServerMessage): void {
    const { sandbox, stackOf, onChange } = this.settings;
    const { round } = this.link;
    if (message?.type === 'round') {
      this.prediction?.close();
      this.prediction = this.playing = undefined;
    } else if (message?.type === 'sync' || message?.type === 'mail') {
      if (this.prediction) this.prediction.hear(message);
      else if (message.type === 'sync' && round?.you)
        this.prediction = new Prediction(sandbox, stackOf(round.you.stack), round, message);
    }
    onChange?.(message);
  }
}
