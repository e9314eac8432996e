// What `run` and `verify` print.

import { formatFault } from '../../core/errors.ts';
import type { Outcome } from '../../core/replay/replay.ts';
import { REORDERING, reveal } from '../../core/reveal.ts';
import { printStat, type StatStyles, visibleStats } from '../../core/stack/stats.ts';

export interface Report extends Outcome {
  variant: string;
  hash: string;
  seed: number;
  simulationMs?: number;
}

/** A stranger's text must not steer the terminal. */
export function printable(text: string): string {
  return reveal(text, REORDERING).replace(/[^\P{Cc}\n]/gu, '?');
}

function asText({ variant, hash, seed, stats, result, picture, simulationMs }: Report, styles: StatStyles): string {
  const shown = visibleStats(Object.keys(stats), styles).map((name) => printStat(name, stats[name], styles));
  const board =
    picture.length > 0
      ? [...picture.map((row) => `|${row}|`), `+${'-'.repeat(picture[0].length)}+`]
      : ['(the board is empty)'];
  const facts = [
    ['variant', variant],
    ['hash', hash],
    ['seed', seed],
    ...shown,
    ['result', result ? `${result.outcome} (${result.reason})` : 'still playing'],
    ...(simulationMs === undefined ? [] : [['simulationMs', simulationMs]]),
  ];
  const width = Math.max(12, ...shown.map(([label]) => label.length));
  return printable(
    [...board, '', ...facts.map(([name, value]) => `${String(name).padEnd(width)}  ${value}`)].join('\n'),
  );
}

export function printReport(
  { variant, hash, seed, stats, result, picture, simulationMs }: Report,
  styles: StatStyles,
  json: boolean,
): void {
  const report = { variant, hash, seed, stats, result, picture, simulationMs };
  console.log(json ? JSON.stringify(report) : asText(report, styles));
  if (result?.fault) console.error(printable(formatFault(result.fault)));
}
