import type { Session } from '../timeline/session.ts';
import { Bot } from './bot.ts';

/** A flawless bot keeps the board nearly empty. */
const MISTAKES = 0.3;

/** A bot that is cheap to run and good to look at, for showing what a game is like. */
export function casualBot(session: Session): Bot {
  return new Bot(session, { strength: 1, manner: { seed: session.seed, mistakes: () => MISTAKES } });
}
