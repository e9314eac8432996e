// The options for outside bots, which `run` and `match` share.
import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_STRENGTH, EFFORTS } from '../../core/bot/strength.ts';
import type { OutsideBotSettings } from '../tbp/bot.ts';
import { wholeNumber } from './options.ts';

const THINK_MS = { usual: 50, most: 3_600_000 };

export interface BotOptions {
  botThink: number;
  botTimeout: number;
}

function milliseconds(text: string): number {
  const [, number, unit] = /^(\d+|\d*\.\d+) ?(ms|s)?$/.exec(text) ?? [];
  const ms = Number(number) * (unit === 's' ? 1000 : 1);
  if (ms <= THINK_MS.most) return ms;
  throw new InvalidArgumentError('It must be a time of up to an hour, such as 250, 250ms or 0.5s.');
}

export function strengthOption(): Option {
  return new Option('--strength <n>', 'how hard the built-in bot thinks, from 1 to 5')
    .argParser(wholeNumber(1, EFFORTS.length))
    .default(DEFAULT_STRENGTH);
}

export function botThinkOption(): Option {
  return new Option('--bot-think <ms>', 'how long an outside bot thinks before each move, such as 250 or 0.5s')
    .argParser(milliseconds)
    .default(THINK_MS.usual);
}

export function botTimeoutOption(): Option {
  return new Option('--bot-timeout <seconds>', 'how long to wait for each of its answers')
    .argParser(wholeNumber(1, 3600))
    .default(10);
}

export function outsideBotSettings(command: string, { botThink, botTimeout }: BotOptions): OutsideBotSettings {
  return { command, thinkMs: botThink, timeoutSeconds: botTimeout };
}
