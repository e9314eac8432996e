// A bot that the server plays in a seat.
import { Bot } from '../bot/bot.ts';
import { streamSeed } from '../random.ts';
import type { Session } from '../timeline/session.ts';
import type { BotSkill } from './bot-levels.ts';

/**
 * A tiring bot makes one more mistake a second each time this many frames pass. Counted by the move, tiring would
 * knock out the fastest bot first.
 */
const TIRING_FRAMES = 20 * 60;
/** Like a person it panics: from this share of the board's height up, its mistakes grow to so many times the usual. */
const PANIC = { from: 0.4, times: 4 };

export class RoomBot {
  /** The frame from which it makes ever more mistakes. */
  tiresAt = Infinity;
  private readonly bot: Bot;

  constructor(
    private readonly session: Session,
    seat: number,
    private readonly skill: BotSkill,
  ) {
    const manner = { seed: streamSeed(session.seed, `#seat ${seat}`), mistakes: () => this.mistakes };
    this.bot = new Bot(session, { framesPerPiece: 60 / skill.pace, strength: skill.strength, manner });
  }

  /** The chance that its next move is a mistake. */
  get mistakes(): number {
    const { board, rules, frame } = this.session.state;
    const danger = Math.max(0, Math.min(1, board.stackHeight() / rules.height) - PANIC.from) / (1 - PANIC.from);
    const aSecond = Math.max(0, frame - this.tiresAt) / TIRING_FRAMES;
    return Math.min(1, this.skill.mistakes * (1 + (PANIC.times - 1) * danger) + aSecond / this.skill.pace);
  }

  get moves(): number {
    return this.bot.moves;
  }

  /** Makes this frame's inputs. */
  act(): void {
    this.bot.act();
  }
}
