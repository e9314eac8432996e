// What the numbers on the screen say of a move: the stats that rank a game, and the fields that plugins show.
import type { FieldValue } from '../engine/display.ts';
import { ENGINE_STATS, type State } from '../engine/state.ts';
import type { Ranking } from '../stack/manifest.ts';

/** By a stat's name, or by a field's label after a colon. */
export type Reading = ReadonlyMap<string, number>;

/** What the best change that it has lately seen in each is worth, in the units of a board's cost. */
const WORTH = {
  ranked: 600,
  /** Each later stat of a ranking counts this share of the one before. */
  nextRanked: 0.3,
  /** And one that a race keeps low, such as moves: no move is dearer than never winning. */
  spending: 0.01,
  raceField: 250,
  raceStat: 100,
  other: 50,
  message: 40,
};
/** Each move, so that one rich clear does not make all later ones look poor. */
const FORGETTING = 0.97;

function numberIn(value: FieldValue): number {
  if (typeof value !== 'string') return typeof value === 'number' ? value : value.value;
  return Number(/\d+/.exec(value.replaceAll(',', ''))?.[0]);
}

export function readScoreboard({ statNames, counters, display }: State): Reading {
  const reading = new Map<string, number>();
  for (const [index, name] of statNames.entries()) reading.set(name, counters[index]);
  for (const [label, value] of display.fields) reading.set(`:${label}`, numberIn(value));
  return reading;
}

/** 0 for one that either reading lacks. */
export const changeOf = (name: string, before: Reading, after: Reading): number =>
  Number(after.get(name)) - Number(before.get(name)) || 0;

export const isField = (name: string): boolean => name.startsWith(':');
export const isBuiltInStat = (name: string): boolean => (ENGINE_STATS as readonly string[]).includes(name);

/** What careless play has shown. */
export interface Warnings {
  /** They change with time, or whatever one does. */
  idle: Set<string>;
  /** They count towards a loss, as lives do, in this direction. */
  lives: Map<string, number>;
}

export class Scoreboard {
  warnings: Warnings = { idle: new Set(), lives: new Map() };
  /** The game is ranked by how soon it is won. */
  readonly isRace: boolean;
  private readonly ranked = new Map<string, number>();
  private readonly directions = new Map<string, number>();
  private readonly scales = new Map<string, number>();
  /** Lives that some move has left alone. One that every move costs, such as a count of moves, is no reason for alarm. */
  readonly avoidable = new Set<string>();
  /** For the stats that rose with every message sent: how often they rose without one. */
  private attackStats: Map<string, number> | undefined;
  private readonly rises = new Map<string, number>();

  constructor(
    { by, winnersOnly }: Ranking,
    private readonly inRoom: boolean,
  ) {
    const isPlayed = ([name]: Ranking['by'][number]): boolean => name !== 'frames' && name !== 'pieces';
    this.isRace = winnersOnly === true || (!isPlayed(by[0]) && by[0][1] === 'low');
    for (const [index, [name, best]] of by.entries())
      if (isPlayed(by[index]) && !this.ranked.has(name))
        this.ranked.set(
          name,
          (best === 'high' ? 1 : this.isRace ? -WORTH.spending : -1) * WORTH.ranked * WORTH.nextRanked ** index,
        );
  }

  /** The stat that it plays for: in a room the one that counts attacks, and otherwise the first of the ranking. */
  get aim(): string | undefined {
    if (this.attackStats?.size) return [...this.attackStats].sort((a, b) => a[1] - b[1])[0][0];
    const [first] = this.ranked;
    return first?.[1] === WORTH.ranked && !this.isRace ? first[0] : undefined;
  }

  /** Call it before each move. A field that starts above 1 is taken to count down, unless it is a meter. */
  look(state: State): void {
    for (const [name, scale] of this.scales) this.scales.set(name, scale * FORGETTING);
    for (const [label, value] of state.display.fields)
      if (!this.directions.has(`:${label}`))
        this.directions.set(`:${label}`, typeof value === 'number' && value > 1 ? -1 : 1);
  }

  /** A message is the plugins' own business, but the stat that rises with it tells how big it was. */
  noteMessages(before: Reading, after: Reading, sent: boolean): void {
    if (!this.inRoom) return;
    const risen = [...after.keys()].filter((name) => changeOf(name, before, after) > 0 && !isField(name));
    if (!sent) for (const name of risen) this.rises.set(name, (this.rises.get(name) ?? 0) + 1);
    const kept = sent ? risen.filter((name) => this.attackStats?.has(name) ?? true) : this.attackStats?.keys();
    const stats = kept && [...kept].filter((name) => name !== 'frames' && name !== 'pieces');
    this.attackStats = stats && new Map(stats.map((name) => [name, this.rises.get(name) ?? 0]));
  }

  /** Takes note of how large changes can be. */
  noteSizes(before: Reading, after: Reading): void {
    for (const name of after.keys()) {
      const size = Math.abs(changeOf(name, before, after));
      if (size > (this.scales.get(name) ?? 0)) this.scales.set(name, size);
    }
  }

  /** True if the move cost a life, or the like. */
  isSetback(before: Reading, after: Reading): boolean {
    let found = false;
    for (const [name, direction] of this.warnings.lives) {
      if (direction * changeOf(name, before, after) <= 0) this.avoidable.add(name);
      else found ||= this.avoidable.has(name);
    }
    return found;
  }

  /** `price` is taken off the change in the aim. */
  gain(before: Reading, after: Reading, messages: number, price: number): number {
    const { aim } = this;
    let total = this.inRoom && messages > 0 ? WORTH.message : 0;
    for (const name of after.keys()) {
      const change = changeOf(name, before, after) - (name === aim ? price : 0);
      if (change === 0) continue;
      const share = change / Math.max(this.scales.get(name) ?? 0, Math.abs(change) / 4);
      const rank = name === aim ? WORTH.ranked : this.attackStats?.size ? 0 : this.ranked.get(name);
      if (rank !== undefined) total += rank * share;
      else total += this.worthOf(name) * Math.sqrt(Math.max(0, share * (this.directions.get(name) ?? 1)));
    }
    return total;
  }

  /** Of progress in a number that is not ranked. */
  private worthOf(name: string): number {
    const { idle, lives } = this.warnings;
    if (name === 'frames' || name === 'pieces' || idle.has(name) || lives.has(name)) return 0;
    if (this.isRace) return isField(name) ? WORTH.raceField : name === 'score' ? WORTH.other : WORTH.raceStat;
    return isField(name) || name === 'score' ? WORTH.other : 0;
  }
}
