// A game that the bot plays.
import { Bot } from '../../../core/bot/bot.ts';
import { casualBot } from '../../../core/bot/casual.ts';
import { SoloGame } from './play.ts';

/** A bot that thinks slowly falls behind the clock, and the picture keeps moving. */
const FRAMES_AT_ONCE = 8;

export class BotGame extends SoloGame {
  protected readonly bot: Bot = new Bot(this.timeline.session);

  override advance(frame: number): void {
    const { timeline, bot } = this;
    const last = Math.min(frame, timeline.frame + FRAMES_AT_ONCE);
    while (timeline.frame < last && !timeline.session.result && !bot.isStuck) bot.step();
  }
}

export class CasualGame extends BotGame {
  protected override readonly bot: Bot = casualBot(this.timeline.session);
}
