// Plays a game of one board with an outside bot. Game time stands still while it thinks.
import { positionOf } from '../../core/formats/tbp.ts';
import type { Session } from '../../core/timeline/session.ts';
import { OutsideBot, type OutsideBotSettings } from './bot.ts';
import { Misses } from './misses.ts';
import { OutsidePlayer } from './player.ts';

/** Plays while `goOn` says so. Throws a `Refusal` that says what the bot or the variant did wrong. */
export async function playOutsideBot(
  session: Session,
  settings: OutsideBotSettings,
  goOn: () => boolean,
  say: (note: string) => void,
): Promise<void> {
  if (session.result) return;
  // A variant outside the protocol is refused before any program is started.
  positionOf(session.state, session.game.stats);
  const bot = new OutsideBot(settings);
  const misses = new Misses(settings.command, say);
  try {
    await bot.greet();
    const player = new OutsidePlayer(session, bot, misses);
    while (goOn() && !player.isStuck) {
      player.act();
      if (player.waiting) await player.waiting;
      else if (goOn()) session.tick();
    }
  } finally {
    misses.sayTotal();
    await bot.close();
  }
}
