import { type Command, InvalidArgumentError } from 'commander';
import { type MatchResult, ROOM_LIMITS } from '../../core/match/protocol.ts';
import { printStat, tableStats } from '../../core/stack/stats.ts';
import { wholeNumber } from './options.ts';
import { serverOption, siteRoot } from './remote.ts';
import { printable } from './report.ts';

interface Options {
  to: string;
  players: number;
  pace?: number[];
  stamina: number;
  firstTo: number;
  seconds: number;
  json?: boolean;
}

const [FASTEST, SLOWEST] = [6, 1];

function paceList(text: string): number[] {
  const { slowestPace, fastestPace } = ROOM_LIMITS;
  const paces = text.split(',').map(Number);
  if (paces.every((pace) => pace >= slowestPace && pace <= fastestPace)) return paces;
  throw new InvalidArgumentError(`Each must be a number from ${slowestPace} to ${fastestPace}, such as 3 or 3,1.5.`);
}

/** On one seed, equal bots would play the same game and cancel every attack. */
function paceOf(seat: number, { pace, players }: Options): number {
  if (pace) return pace[seat % pace.length];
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

async function match(variant: string, options: Options): Promise<void> {
  const { to, players, stamina, firstTo, seconds, json } = options;
  const root = await siteRoot(to);
  const { playBotMatch } = await import('./bot-match.ts');
  const result = await playBotMatch({
    root,
    variant,
    stamina,
    firstTo,
    seconds,
    paces: Array.from({ length: players }, (_, seat) => paceOf(seat, options)),
    onOpen({ id }, plugins) {
      if (!json) console.error(printable(`Watch it at ${root}?room=${id}`));
      if (!plugins.some(({ manifest }) => 'receive' in manifest.hooks))
        console.error(`No plugin here hears the other boards, so nobody attacks. For that, try ${variant}+versus.`);
    },
  });
  console.log(json ? JSON.stringify(result) : printable(asText(result)));
  if (result.id && !json) console.error(printable(`See it again at ${root}?match=${result.id}`));
  if (result.problem === null) return;
  console.error(printable(result.problem));
  process.exitCode = 1;
}

export function addMatch(program: Command): void {
  program
    .command('match')
    .description("open a room on a server, fill it with bots, and print the server's result")
    .argument('<variant>', "of the server's plugins, such as guideline+versus")
    .addOption(serverOption())
    .option('--players <n>', 'how many bots', wholeNumber(2, ROOM_LIMITS.players), 2)
    .option('--pace <list>', 'pieces a second, seat by seat, such as 3,1.5 (default: from 6 down to 1)', paceList)
    .option(
      '--stamina <seconds>',
      'after this long in a round, the bots make ever more mistakes',
      wholeNumber(0, 3600),
      20,
    )
    .option('--first-to <n>', 'rounds that win the match', wholeNumber(1, ROOM_LIMITS.firstTo), 1)
    .option('--seconds <n>', 'stop a match that lasts longer', wholeNumber(1, 86_400), 300)
    .option('--json', 'print JSON')
    .action(match);
}
