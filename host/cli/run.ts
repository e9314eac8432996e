import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { Bot } from '../../core/bot/bot.ts';
import type { Effect } from '../../core/engine/effects.ts';
import { PIECES } from '../../core/engine/state.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { outcomeOf, replayOf } from '../../core/replay/replay.ts';
import { statStylesOf } from '../../core/stack/stats.ts';
import { Session } from '../../core/timeline/session.ts';
import { logToStderr } from '../headless.ts';
import { sandbox } from '../package.ts';
import { writeWithAssets } from '../plugins/assets.ts';
import { resolveLocal } from '../plugins/catalogue.ts';
import { playOutsideBot } from '../tbp/solo.ts';
import {
  type BotOptions,
  botThinkOption,
  botTimeoutOption,
  outsideBotSettings,
  strengthOption,
} from './bot-options.ts';
import { catalogueFor, pluginsOption, wholeNumber } from './options.ts';
import { Progress } from './progress.ts';
import { printable, printReport } from './report.ts';

interface RunOptions extends BotOptions {
  seed: number;
  pieces: number;
  strength: number;
  json?: boolean;
  replay?: string;
  plugins?: string;
  bot?: string;
}

const MOST_IDLE_MOVES = 100;

function writing(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new Refusal('cannot-write', { path: file }, `Cannot write the replay to ${file}: ${messageOf(error)}`);
  }
}

async function run(variant: string, options: RunOptions): Promise<void> {
  const { seed, pieces, json = false, replay, plugins } = options;
  const stack = resolveLocal(variant, catalogueFor(plugins));
  if (replay) writing(replay, () => accessSync(dirname(resolve(replay)), constants.W_OK));
  const listener = (effect: Effect): void => {
    if (effect.type === 'log') logToStderr(effect.plugin, printable(effect.text));
  };
  const session = new Session(sandbox(), stack, { seed, listener });
  const progress = new Progress(pieces, 'pieces');
  const { counters } = session.state;
  const bot = new Bot(session, { strength: options.strength });
  let last = { done: 0, moves: 0 };
  const goOn = (): boolean => {
    // A game that counts no pieces would otherwise never stop.
    const done = counters[PIECES] || bot.moves;
    if (done !== last.done) last = { done, moves: bot.moves };
    if (bot.moves - last.moves > MOST_IDLE_MOVES) return false;
    progress.show(done);
    return session.result === null && done < pieces && session.frame < LIMITS.replayFrames;
  };
  try {
    if (options.bot === undefined) while (goOn() && !bot.isStuck) bot.step();
    else
      await playOutsideBot(session, outsideBotSettings(options.bot, options), goOn, (note) => {
        progress.clear();
        console.error(printable(note));
      });
  } finally {
    progress.clear();
    // Also when an outside bot fails: the game so far shows how.
    if (replay) writing(replay, () => writeFileSync(replay, writeWithAssets(replayOf(session))));
  }
  if (bot.isStuck) console.error('Stopped: the bot found no way out of the menus.');
  if (bot.moves - last.moves > MOST_IDLE_MOVES) console.error(`Stopped: no piece locked in ${MOST_IDLE_MOVES} moves.`);
  if (session.frame === LIMITS.replayFrames) console.error('Stopped at 6 hours of game time, the limit for a replay.');
  printReport({ variant, hash: stack.hash, seed, ...outcomeOf(session) }, statStylesOf(stack), json);
  if (session.result?.fault) process.exitCode = 1;
}

export function addRun(program: Command): void {
  program
    .command('run')
    .description('let the bot play a variant, and print the board and stats')
    .argument('<variant>', 'such as guideline+pentominoes+./my-rule.ts:bonus=50')
    .option('--seed <n>', 'the same seed gives the same game', wholeNumber(0, Number.MAX_SAFE_INTEGER), 1)
    .option(
      '--pieces <n>',
      'stop after this many pieces, or moves in a game that has none',
      wholeNumber(0, 1_000_000),
      1000,
    )
    .addOption(strengthOption())
    .option('--replay <file>', 'write a replay of the game')
    .option('--bot <command>', 'let an outside bot play, over the Tetris Bot Protocol')
    .addOption(botThinkOption())
    .addOption(botTimeoutOption())
    .option('--json', 'print JSON')
    .addOption(pluginsOption())
    .action(run);
}
