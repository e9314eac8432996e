import { Bot, type BotSettings } from '../../../core/bot/bot.ts';
import { PIECES } from '../../../core/engine/state.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';

export function open(variant: string, seed = 1, settings = {}) {
  return new Session(sandbox(), resolveLocal(variant), { seed, ...settings });
}

/** In a game that counts no pieces, `pieces` is moves. */
export function run(session: Session, pieces: number, settings: BotSettings = {}) {
  const bot = new Bot(session, settings);
  while (session.result === null && (session.state.counters[PIECES] || bot.moves) < pieces) bot.step();
  return session;
}
