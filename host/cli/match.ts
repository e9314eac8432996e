import { type Command, InvalidArgumentError, Option } from 'commander';
import { type MatchResult, ROOM_LIMITS, type RoomListing, type RoomState } from '../../core/match/protocol.ts';
import { printStat, tableStats } from '../../core/stack/stats.ts';
import {
  type BotOptions,
  botThinkOption,
  botTimeoutOption,
  outsideBotSettings,
  strengthOption,
} from './bot-options.ts';
import type { SeatPlan } from './bot-seat.ts';
import { withTidying } from './interrupt.ts';
import { wholeNumber } from './options.ts';
import { Remote, serverOption, siteRoot } from './remote.ts';
import { printable } from './report.ts';
import { type RoomAddress, roomAddress } from './room-address.ts';

interface Options extends BotOptions {
  to?: string;
  join?: RoomAddress;
  players?: number;
  bot?: string[];
  pace?: number[];
  strength: number;
  stamina: number;
  firstTo: number;
  matches: number;
  seconds?: number;
  json?: boolean;
}

const [FASTEST, EVEN, SLOWEST] = [6, 3, 1];
const USUAL_SECONDS = 300;

function paceList(text: string): number[] {
  const { slowestPace, fastestPace } = ROOM_LIMITS;
  const paces = text.split(',').map(Number);
  if (paces.every((pace) => pace >= slowestPace && pace <= fastestPace)) return paces;
  throw new InvalidArgumentError(`Each must be a number from ${slowestPace} to ${fastestPace}, such as 3 or 3,1.5.`);
}

/** Built-in bots alone get a spread of paces, for a quick result. Against anyone else the match is even. */
function paceOf(seat: number, players: number, { pace, bot, join }: Options): number {
  if (pace) return pace[seat % pace.length];
  if (bot || join) return EVEN;
  return FASTEST * (SLOWEST / FASTEST) ** (seat / (players - 1));
}

function asText({ players, winners, statStyles }: MatchResult): string {
  const columns = tableStats(['pieces', 'lines', 'score'], statStyles);
  const rows = players.map(({ wins, stats, result }, seat) => [
    seat,
    result ? `${result.outcome} (${result.reason})` : 'unfinished',
    wins,
    ...columns.map((name) => printStat(name, stats[name] ?? 0, statStyles)[1]),
  ]);
  const labels = columns.map((name) => printStat(name, 0, statStyles)[0]);
  const table = [['seat', 'result', 'rounds', ...labels], ...rows].map((row) => row.map(String));
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const lines = table.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join('  '));
  const verdict = winners.length > 1 ? `Seats ${winners.join(', ')} win.` : `Seat ${winners[0]} wins.`;
  return [...lines.map((line) => line.trimEnd()), ...(winners.length > 0 ? ['', verdict] : [])].join('\n');
}

function say(note: string): void {
  console.error(printable(note));
}

/** The outside bots come first. */
function seatPlans(options: Options, command: Command): SeatPlan[] {
  const { bot: commands = [], join, players, strength, stamina } = options;
  const count = join ? Math.max(1, commands.length) : (players ?? Math.max(2, commands.length));
  const most = Math.min(count, ROOM_LIMITS.players);
  if (commands.length > most)
    command.error(`error: ${commands.length} outside bots need a seat each, and there are ${most} (see --players)`);
  return Array.from({ length: count }, (_, seat) => ({
    name: join && count === 1 ? 'Bot' : `Bot ${seat}`,
    pace: paceOf(seat, count, options),
    strength,
    stamina,
    outside: seat < commands.length ? outsideBotSettings(commands[seat], options) : undefined,
  }));
}

/** Returns false for a match that was cut short. */
function report(result: MatchResult, root: string, json = false): boolean {
  console.log(json ? JSON.stringify(result) : printable(asText(result)));
  if (result.id && !json) say(`See it again at ${root}?match=${result.id}`);
  if (result.problem !== null) say(result.problem);
  return result.problem === null;
}

function sayJoined({ settings, match }: RoomState, variant: string | undefined): void {
  const instead = variant === undefined || variant === settings.variant ? '' : `, not ${variant}`;
  const next = match ? 'A match is being played, so waiting for the next.' : 'Waiting for the others to be ready.';
  say(`Joined a room that plays ${settings.variant}${instead}. ${next} Ctrl-C leaves.`);
}

async function match(variant: string | undefined, options: Options, command: Command): Promise<void> {
  const { join, firstTo, matches, json } = options;
  if (!join && variant === undefined) command.error("error: missing required argument 'variant', or --join <link>");
  const site = join?.site ?? options.to ?? command.error("error: required option '--to <url>' not specified");
  const seats = seatPlans(options, command);
  const remote = new Remote(await siteRoot(site));
  const { root } = remote;
  const { id } = await (join
    ? remote.ask<RoomListing>('GET', `api/rooms/${join.id}`)
    : remote.ask<RoomListing>('POST', 'api/rooms', { variant, firstTo, seats: seats.length }));
  const { BotMatch } = await import('./bot-match.ts');
  const seconds = options.seconds ?? (join ? Infinity : USUAL_SECONDS);
  const bots = new BotMatch({ remote, roomId: id, seats, isGuest: join !== undefined, seconds, say });
  const play = async (): Promise<void> => {
    await bots.enter();
    if (join) sayJoined(bots.room, variant);
    else {
      if (!json) say(`Watch it at ${root}?room=${id}`);
      if (!bots.hasAttacks)
        say(`No plugin here hears the other boards, so nobody attacks. For that, try ${variant}+versus.`);
    }
    for (let played = 0; played < matches; played++) {
      if (report(await bots.play(), root, json)) continue;
      process.exitCode = 1;
      return;
    }
  };
  await withTidying(play, async (interrupted) => {
    await bots.leave();
    if (interrupted) say('Left the room.');
  });
}

export function addMatch(program: Command): void {
  program
    .command('match')
    .description("open a room on a server and fill it with bots, or join one, and print the server's result")
    .argument('[variant]', "of the server's plugins, such as guideline+versus")
    .addOption(serverOption().makeOptionMandatory(false))
    .addOption(
      new Option('--join <link>', 'take a seat in this room, which needs no variant or --to')
        .argParser(roomAddress)
        .conflicts(['players', 'firstTo']),
    )
    .option('--players <n>', 'how many bots (default: 2, or one for each --bot)', wholeNumber(2, ROOM_LIMITS.players))
    .option(
      '--bot <command>',
      'seat an outside bot, over the Tetris Bot Protocol; repeat it for more',
      (command: string, earlier: string[] = []) => [...earlier, command],
    )
    .addOption(botThinkOption())
    .addOption(botTimeoutOption())
    .option(
      '--pace <list>',
      'pieces a second, seat by seat, such as 3,1.5 (default: from 6 down to 1; 3 with --bot or --join)',
      paceList,
    )
    .addOption(strengthOption())
    .option(
      '--stamina <seconds>',
      'after this long in a round, the built-in bots make ever more mistakes',
      wholeNumber(0, 3600),
      20,
    )
    .option('--first-to <n>', 'rounds that win the match', wholeNumber(1, ROOM_LIMITS.firstTo), 1)
    .option('--matches <n>', 'how many matches to play before leaving', wholeNumber(1, 10_000), 1)
    .option(
      '--seconds <n>',
      `stop a match that lasts longer (default: ${USUAL_SECONDS}; no limit with --join)`,
      wholeNumber(1, 86_400),
    )
    .option('--json', 'print JSON')
    .action(match);
}
