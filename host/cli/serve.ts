import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_QUEUE } from '../plugins/defaults.ts';
import { pluginsOption, wholeNumber } from './options.ts';

/** A flag that can also be given as MINOSMITH_ and its name. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`MINOSMITH_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

function factor(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number, such as 0.5 or 10.');
}

/** Variants with semicolons between them, or commas where none has options. The flag may also be repeated. */
function variants(flags: string, description: string, usual: string[] | undefined): Option {
  const split = (item: string) => (item.includes(':') ? [item] : item.split(','));
  return setting(flags, description)
    .default(usual, usual?.join('; '))
    .argParser((text, before: string[] | undefined) => {
      const named = text
        .split(/[;\n]/)
        .flatMap(split)
        .map((item) => item.trim());
      if (named.join('') === 'off') return [];
      return [...new Set([...((before !== usual && before) || []), ...named.filter(Boolean)])];
    });
}

function line(longest: number): (text: string) => string {
  return (text) => {
    const tidy = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (tidy && [...tidy].length <= longest) return tidy;
    throw new InvalidArgumentError(`It must have from 1 to ${longest} characters.`);
  };
}

function feature(name: string, description: string): Option {
  return setting(`--${name} <state>`, description).choices(['on', 'off']).default('on');
}

export function dataOption(): Option {
  return setting('--data <dir>', 'where the server keeps its data').default('data');
}

export function databaseOption(): Option {
  return setting('--database <url>', 'postgres://…, in place of the data folder');
}

export function logLevelOption(): Option {
  return setting('--log-level <level>', 'of the JSON logs on standard error')
    .choices(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info');
}

export function addServe(program: Command): void {
  const options = [
    setting('--port <n>', '0 picks a free port').argParser(wholeNumber(0, 65535)).default(4747),
    setting('--host <host>', 'the address to listen on').default('127.0.0.1'),
    pluginsOption(),
    dataOption(),
    databaseOption(),
    setting('--redis <url>', 'redis://…, through which several processes act as one site'),
    setting('--site-name <text>', 'shown at the top of every page').argParser(line(40)).default('Minosmith'),
    setting('--welcome <text>', 'a line at the top of the lobby').argParser(line(200)),
    variants('--featured <variants>', 'shown first in the lobby', undefined),
    setting('--publishing <mode>', "whether players' mods are offered at once, after review, or not taken")
      .choices(['open', 'reviewed', 'closed'])
      .default('reviewed'),
    feature('shop', 'coins and the piece shop'),
    variants('--quick-play <variants>', 'a queue for each, or "off"', [DEFAULT_QUEUE]),
    feature('ratings', "ratings and ladders for quick play's matches"),
    variants(
      '--daily <variants>',
      'what the daily challenge is drawn from, or "off" (default: the server finds games)',
      undefined,
    ),
    feature('profiles', "players' public pages"),
    feature('chat', 'chat in rooms'),
    feature('races', 'playing beside a run from a leaderboard'),
    feature('unfurl', "a title and description for each link's preview"),
    setting('--admin-token <token>', 'turns admin actions on'),
    setting('--trust-proxy [count]', 'how many proxies of yours stand in front of the server')
      .preset('1')
      .argParser(wholeNumber(0, 10))
      .default(0),
    setting('--rate-limit <factor>', 'multiplies every rate limit; 0 turns them off').argParser(factor).default(1),
    setting('--workers <n>', 'threads that verify runs and check mods; with --redis, 0 leaves the runs to others')
      .argParser(wholeNumber(0, 256))
      .default(Math.min(8, Math.max(2, availableParallelism() - 1))),
    setting('--queue <n>', 'runs that may wait to be verified').argParser(wholeNumber(0, 100_000)).default(200),
    setting('--check-seconds <n>', 'the longest that checking an upload may take')
      .argParser(wholeNumber(1, 3600))
      .default(60),
    setting('--heaviest <cores>', 'the most that a game may take as it is played, to be ranked or refereed')
      .argParser(factor)
      .default(2),
    setting('--sockets <n>', 'connections to rooms that this process takes')
      .argParser(wholeNumber(1, 1_000_000))
      .default(5000),
    setting('--keep-matches <days>', 'deletes older matches (default: none is deleted)').argParser(
      wholeNumber(1, 36_500),
    ),
    logLevelOption(),
  ];
  const command = program.command('serve').description('serve the game, its leaderboards, mods and shop');
  for (const option of options) command.addOption(option);
  command.action(async (settings) => {
    const redis = settings.redis ? await import('../redis/services.ts') : undefined;
    await (await import('../http/start.ts')).serve(settings, redis?.redisServices.bind(undefined, settings.redis));
  });
}
