// What a room's bot costs. It plays out trial moves, so that depends on the game as well as on the bot.
import type { BotSkill } from '../../core/match/bot-levels.ts';
import { RoomBot } from '../../core/match/room-bot.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import type { Steps } from '../../core/steps.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../package.ts';
import { FUEL_A_MS, type Task } from './scheduler.ts';

/** The first move, and then those that follow, are each watched until one of these is reached. */
const MOST = { moves: 12, frames: 900, fuel: 100_000_000 };

/** Experiments lay out boards and go back, so a first move takes about this many times what its fuel says. */
const FIRST_MOVE_COST = 2;

export interface MeasuredBot {
  /** For its first move, before which it experiments with the rules. */
  seconds: number;
  /** From then on, with its board. */
  cores: number;
}

export function* measureBot({ stack, skill }: { stack: Stack; skill: BotSkill }, task: Task): Steps<MeasuredBot> {
  const session = new Session(sandbox(), stack, { seed: 1, inRoom: true });
  const bot = new RoomBot(session, 0, skill);
  /** It stops between moves, as all of a move's thinking falls in one frame. */
  function* watch(moves: number): Steps<{ fuel: number; frames: number }> {
    const [from, spent] = [
      { fuel: task.fuel, frame: session.frame, moves: bot.moves },
      { fuel: 0, frames: 0 },
    ];
    while (!session.result && spent.frames < MOST.frames) {
      const before = bot.moves;
      session.tick();
      bot.act();
      yield;
      spent.fuel = task.fuel - from.fuel;
      spent.frames = session.frame - from.frame;
      if (bot.moves > before && (bot.moves - from.moves >= moves || spent.fuel > MOST.fuel)) break;
    }
    return spent;
  }
  try {
    yield;
    const first = yield* watch(1);
    const rest = yield* watch(MOST.moves);
    // The fastest slice flatters a search, most of which is the host's own work.
    const seconds = (fuel: number): number => (fuel * Math.max(task.msAFuel, 1 / FUEL_A_MS)) / 1000;
    return {
      seconds: FIRST_MOVE_COST * seconds(first.fuel),
      cores: seconds((60 * rest.fuel) / Math.max(1, rest.frames)),
    };
  } finally {
    session.close();
  }
}
