// What `minosmith check` prints for people.

import { AUDITED_STATS, type AuditedGame, type AuditedRound } from '../../core/audit/audit.ts';
import type { Drawing } from '../../core/audit/drawings.ts';
import type { HookCost } from '../../core/audit/rerun.ts';
import { printStat, type StatStyles, tableStats } from '../../core/stack/stats.ts';
import { describeHeaviness, percent } from '../../core/timeline/heaviness.ts';
import type { Checked } from './check.ts';

const PAGE_WIDTH = 100;
const GAP = '    ';
const PLAYERS = { bot: 'the bot', random: 'random keys', mixed: 'bot, then random', idle: 'no input' };

/** The first column and any that `ragged` counts from the end are text; the rest are numbers. */
function table(rows: (string | number)[][], ragged = 0): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const pad = (cell: string | number, column: number): string =>
    column === 0 || column >= widths.length - ragged
      ? String(cell).padEnd(widths[column])
      : String(cell).padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('   ').trimEnd());
}

/** Two characters to a cell, which is about square in a terminal. */
function drawing({ id, states }: Drawing): string[] {
  const wide = states.map((rows) => rows.map((row) => row.replaceAll('.', ' .').replaceAll('#', '[]')));
  const abreast = Math.max(1, Math.floor(PAGE_WIDTH / (wide[0][0].length + GAP.length)));
  const lines = [id];
  for (let first = 0; first < wide.length; first += abreast) {
    const band = wide.slice(first, first + abreast);
    lines.push(...band[0].map((_, y) => `  ${band.map((rows) => rows[y]).join(GAP)}`), '');
  }
  return lines.slice(0, -1);
}

function gamesTable(games: AuditedGame[], styles?: StatStyles): string[] {
  const columns = tableStats(AUDITED_STATS, styles);
  const rows = games.map(({ player, seed, frames, pieces, lines, score, stats, ending }) => {
    const all: Record<string, number> = { frames, pieces, lines, score, ...stats };
    const figures = columns.map((name) => printStat(name, all[name] ?? 0, styles)[1]);
    return [PLAYERS[player], seed, ...figures, ending ?? 'stopped'];
  });
  return table([['played by', 'seed', ...columns.map((name) => printStat(name, 0, styles)[0]), 'result'], ...rows], 1);
}

function roundsTable(rounds: AuditedRound[]): string[] {
  const rows = rounds.map(({ seats, seed, frames, winners }) => [
    `${seats} players`,
    seed,
    printStat('frames', frames)[1],
    winners === null ? 'stopped' : winners.length === 0 ? 'all lost' : `won by seat ${winners.join(', ')}`,
  ]);
  return rows.length === 0 ? [] : table([['round of', 'seed', printStat('frames', 0)[0], 'result'], ...rows], 1);
}

/** A game with no hooks of its own costs what its parts do. */
function hooksTable(id: string | null, all: HookCost[]): string[] {
  const own = all.filter(({ plugin }) => plugin === id);
  const rows = (own.length > 0 ? own : all).map(({ plugin, hook, calls, peak, sustained }) => [
    plugin === id ? hook : `${plugin}: ${hook}`,
    ...(calls === 0 ? ['never', '', ''] : [calls, percent(peak), percent(sustained)]),
  ]);
  return rows.length === 0
    ? []
    : table([['hook', 'calls', "of one event's budget", 'of the sustained budget'], ...rows]);
}

export function describeCheck({
  id,
  ok,
  variant,
  notes,
  pieces,
  games,
  rounds,
  hooks,
  heaviness,
  statStyles,
}: Checked): string {
  const weight = heaviness ? [describeHeaviness(heaviness)] : [];
  const tables = [gamesTable(games, statStyles), roundsTable(rounds), hooksTable(id, hooks)];
  const sections = [...pieces.map(drawing), ...tables, weight, notes]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => `  ${line}`.trimEnd()).join('\n'));
  const andRounds = rounds.length > 0 ? ` and ${rounds.length} ${rounds.length === 1 ? 'round' : 'rounds'}` : '';
  const verdict = ok
    ? `ok: ${id} played ${games.length} games${andRounds} without a fault, and each replay matches.`
    : '';
  return [variant === id ? id : `${id}, played as ${variant}`, ...sections, verdict].join('\n\n').replace(/\n$/, '');
}

export function describeFailure({ error, log, replay }: Checked): string {
  const lines = [error];
  if (log.length > 0) lines.push('', 'The last lines logged:', ...log.map((line) => `  ${line}`));
  if (replay) lines.push('', `To make it happen again: minosmith verify ${replay}`);
  return lines.join('\n');
}
