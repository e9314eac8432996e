import { Bot } from '../../../core/bot/bot.ts';
import { PIECES } from '../../../core/engine/state.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';

export function open(variant: string, seed = 1) {
  return new Session(sandbox(), resolveLocal(variant), { seed });
}

export function run(session: Session, pieces: number) {
  const bot = new Bot(session);
  while (session.result === null && session.state.counters[PIECES] < pieces) bot.step();
  return session;
}
