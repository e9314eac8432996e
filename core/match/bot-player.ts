// A bot that plays in a room as a person's browser does.
import { Bot, type Manner } from '../bot/bot.ts';
import { streamSeed } from '../random.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import { frameOf } from '../timeline/log.ts';
import type { Session } from '../timeline/session.ts';
import { type LinkSettings, RoomLink } from './link.ts';
import { Prediction } from './prediction.ts';
import type { BoardMessage, PinnedStack, ServerMessage } from './protocol.ts';

/** Further behind than this, it lets the frames go by, as its inputs would come too late. */
const CATCH_UP_FRAMES = 20;
/** This long after its stamina has run out, every move is a mistake. */
const TIRING_FRAMES = 900;

export interface BotPlayerSettings extends Omit<LinkSettings, 'onChange'> {
  sandbox: Sandbox;
  /** Gives nothing while the plugins are still being fetched. */
  stackOf(pinned: PinnedStack): Stack | undefined;
  /** In pieces a second. */
  pace: number;
  strength?: number;
  /** Frames after which it starts to slip, ever more often. Left out, it never does. */
  stamina?: number;
  /** Gives what makes the inputs in place of the built-in bot. */
  playerFor?(session: Session): Pick<Bot, 'act'> | undefined;
  onChange?: LinkSettings['onChange'];
}

export class BotPlayer {
  readonly link: RoomLink;
  prediction: Prediction | undefined;
  /** What has come for a board that is not open yet. */
  private unheard: BoardMessage[] = [];
  private playing: { session: Session; bot: Pick<Bot, 'act'> } | undefined;

  constructor(private readonly settings: BotPlayerSettings) {
    this.link = new RoomLink({ ...settings, onChange: (message) => this.take(message) });
  }

  /** Call it about once a frame. */
  tick(): void {
    this.link.tick();
    this.updateBoard();
    const { link, prediction } = this;
    if (!prediction || prediction.final || link.status !== 'open') return;
    const frame = frameOf(link.timeAt(this.settings.now()));
    if (frame < 0) return;
    const { session } = prediction;
    // A correction seldom replaces the session. Otherwise the bot finds its piece gone, and plans again.
    if (this.playing?.session !== session)
      this.playing = { session, bot: this.settings.playerFor?.(session) ?? this.builtInBot(session) };
    prediction.advanceTo(frame - CATCH_UP_FRAMES);
    while (session.frame < frame && !session.result) {
      prediction.advanceTo(session.frame + 1);
      this.playing.bot.act();
    }
    prediction.advanceTo(frame);
    for (const play of prediction.report()) link.send(play);
  }

  /** Bots dig their way out of almost any attack, so a match between them ends only if they wear out. */
  private builtInBot(session: Session): Bot {
    const { pace, strength, stamina = Infinity } = this.settings;
    const manner: Manner = {
      seed: streamSeed(session.seed, `seat ${this.link.round?.you?.seat}`),
      mistakes: () => Math.min(1, Math.max(0, (session.frame - stamina) / TIRING_FRAMES)),
    };
    return new Bot(session, { framesPerPiece: 60 / pace, strength, manner });
  }

  private take(message?: ServerMessage): void {
    if (message?.type === 'round') {
      this.prediction?.close();
      this.prediction = this.playing = undefined;
      this.unheard = [];
    } else if (message?.type === 'sync' || message?.type === 'mail') {
      this.unheard.push(message);
      this.updateBoard();
    }
    this.settings.onChange?.(message);
  }

  private updateBoard(): void {
    const { sandbox, stackOf } = this.settings;
    const { round } = this.link;
    if (this.unheard.length === 0 || !round?.you) return;
    const stack = this.prediction?.timeline.stack ?? stackOf(round.you.stack);
    if (!stack) return;
    for (const message of this.unheard.splice(0)) {
      if (this.prediction) this.prediction.hear(message);
      else if (message.type === 'sync') this.prediction = new Prediction(sandbox, stack, round, message);
    }
  }
}
