import { Bot } from '../../../core/bot/bot.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';

export function open(variant: string, handling = {}, seed = 7): Session {
  return new Session(sandbox(), resolveLocal(variant), { seed, handling });
}

export function botGame(variant: string, pieces: number, seed?: number): Session {
  const session = open(variant, {}, seed);
  const bot = new Bot(session);
  while (session.result === null && session.game.stats.pieces < pieces) bot.step();
  return session;
}

export function verifyFile(file: Uint8Array) {
  return verifyReplay(sandbox(), readReplay(file));
}
