// How stats are put into words, for every screen and for the terminal.
import type { StatStyle } from '../plugin-api.ts';
import type { Manifest, Ranking } from './manifest.ts';
import { mergeSettings } from './merge.ts';

/** By the stat's name. */
export type StatStyles = Readonly<Record<string, StatStyle>>;

interface Styled {
  entries: readonly { plugin: { manifest: Pick<Manifest, 'stats'> } }[];
}

let numbers: Intl.NumberFormat | undefined;

export function formatNumber(value: number): string {
  // Made late, as loading the locale would slow every command's start.
  numbers ??= new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
  return numbers.format(value);
}

/** As 1:05.50. */
export function formatFrames(frames: number): string {
  if (frames < 0) return `-${formatFrames(-frames)}`;
  const seconds = (Math.floor(((frames % 3600) * 100) / 60) / 100).toFixed(2);
  return `${Math.floor(frames / 3600)}:${seconds.padStart(5, '0')}`;
}

/** From backToBack to "Back to back". */
export function labelOf(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function statStylesOf({ entries }: Styled): StatStyles {
  return mergeSettings(entries.map(({ plugin }) => plugin.manifest.stats));
}

/** As a field for a reply or a stored row: the styles of these stats, and no field if they have none. */
export function stylesField(styles: StatStyles, names: readonly string[]): { statStyles?: StatStyles } {
  const kept = Object.entries(styles).filter(([name]) => names.includes(name));
  return kept.length > 0 ? { statStyles: Object.fromEntries(kept) } : {};
}

function styleOf(name: string, styles: StatStyles = {}): StatStyle {
  return Object.hasOwn(styles, name) ? styles[name] : {};
}

/** Each once, without those that are hidden. */
export function visibleStats(names: readonly string[], styles?: StatStyles): string[] {
  return [...new Set(names)].filter((name) => !styleOf(name, styles).hidden);
}

/** The stats that order a board, and then the score. If all are hidden, the first still explains the order. */
export function columnsOf({ by }: Ranking, styles?: StatStyles): string[] {
  const columns = visibleStats([...by.map(([stat]) => stat), 'score'], styles);
  return columns.length > 0 ? columns : [by[0][0]];
}

export function labelOfStat(name: string, styles?: StatStyles): string {
  return styleOf(name, styles).label ?? (name === 'frames' ? 'Time' : labelOf(name));
}

/** `plain` writes a value that has no name and is no time or percentage. */
export function formatStat(name: string, value: number, styles?: StatStyles, plain = formatNumber): string {
  const { names, format = name === 'frames' ? 'time' : 'number' } = styleOf(name, styles);
  if (names?.[value] !== undefined) return names[value];
  if (format === 'time') return formatFrames(value);
  return format === 'percent' ? `${formatNumber(value)}%` : plain(value);
}

/** Scripts read the terminal, so there a stat keeps its own name and digits unless a plugin says otherwise. */
export function printStat(name: string, value: number, styles?: StatStyles): [label: string, text: string] {
  const style = styleOf(name, styles);
  return [style.label ?? name, formatStat(name, value, { [name]: { format: 'number', ...style } }, String)];
}

const MOST_IN_TABLE = 2;

/** For a table of games: `usual`, and the first few that plugins declare. */
export function tableStats(usual: readonly string[], styles: StatStyles = {}): string[] {
  const declared = visibleStats(Object.keys(styles), styles).filter((name) => !usual.includes(name));
  return visibleStats([...usual, ...declared.slice(0, MOST_IN_TABLE)], styles);
}

/** As `stylesField`, with all that `tableStats` needs. */
export function tableStyles(usual: readonly string[], styles: StatStyles): { statStyles?: StatStyles } {
  return stylesField(styles, [...usual, ...tableStats(usual, styles)]);
}
