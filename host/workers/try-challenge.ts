// Whether a stack and a seed make a good daily challenge, found by letting the bot play it to its end.
import { isDeepStrictEqual } from 'node:util';
import { Bot } from '../../core/bot/bot.ts';
import { isExpected } from '../../core/errors.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import type { Steps } from '../../core/steps.ts';
import { Session } from '../../core/timeline/session.ts';
import { Timeline } from '../../core/timeline/timeline.ts';
import { sandbox } from '../package.ts';
import type { Task } from './scheduler.ts';

/** From ten seconds to five minutes. */
const FRAMES = { least: 600, most: 18_000 };
const MOST_FUEL = 1_500_000_000;
const BOT = { strength: 2, framesPerPiece: 40 };

interface Trial {
  stack: Stack;
  seed: number;
  /** The stack without the plugin that is meant to vary it. */
  plain?: Stack;
}

/** 'plain' if it is playable, but goes just as `plain` does. */
export type Finding = 'playable' | 'plain' | 'unplayable';

function isWorthRanking(session: Session, { ranking }: Stack): boolean {
  const { result, frame, stats } = session.view();
  if (!result || result.fault || frame < FRAMES.least) return false;
  // A top-out that leaves nothing to compare is no game.
  const hasFigure = ranking.by.some(([stat]) => stats[stat] > 0);
  return hasFigure && (result.outcome === 'won' || !ranking.winnersOnly);
}

function courseOf(session: Session, { ranking }: Stack): unknown[] {
  const { stats, rules, cells, frame } = session.view();
  return [ranking.by.map(([stat]) => stats[stat]), rules, cells, frame];
}

function* goesAlike(played: Session, stack: Stack, plain: Stack): Steps<boolean> {
  const timeline = new Timeline(sandbox(), plain, { seed: played.seed, log: played.log.bytes });
  try {
    yield* timeline.stepTo(played.frame);
    return isDeepStrictEqual(courseOf(timeline.session, plain), courseOf(played, stack));
  } catch (error) {
    if (isExpected(error)) return false;
    throw error;
  } finally {
    timeline.close();
  }
}

export function* tryChallenge({ stack, seed, plain }: Trial, task: Task): Steps<Finding> {
  const session = new Session(sandbox(), stack, { seed });
  try {
    yield;
    const bot = new Bot(session, BOT);
    for (let step = 0; !session.result && !bot.isStuck && step < FRAMES.most && task.fuel < MOST_FUEL; step++) {
      bot.step();
      yield;
    }
    if (!isWorthRanking(session, stack)) return 'unplayable';
    return plain && (yield* goesAlike(session, stack, plain)) ? 'plain' : 'playable';
  } finally {
    session.close();
  }
}
