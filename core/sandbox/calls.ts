// Who is called for each event, and what the host can work out without calling anyone.
import type { Kind, Placed } from '../engine/pieces.ts';
import { HOOK_NAMES, type Locked } from '../engine/plugins.ts';
import type { State } from '../engine/state.ts';
import type { Conditions, Events, KickTable, Turn } from '../plugin-api.ts';
import { type Manifest, ROLES } from '../stack/manifest.ts';
import type { Condition, Fact } from '../stack/shortcuts.ts';
import { TURN_NAMES, tableFor, turnIndex } from './kick-tables.ts';
import { Hook, Word } from './layout.ts';

/** One turn at an event. What a plugin has declared as data takes a turn of its own, just before its hook. */
export interface Call {
  /** Its place in the stack. */
  plugin: number;
  data?: 'kicks' | 'dropPoints';
  /** Present if the hook has conditions: the stats that they name. */
  stats?: string[];
}

/** `slot` is where the stat that it calls `changed` is remembered. */
type SlottedCondition = Condition & { slot: number };

interface HookCall {
  plugin: number;
  when: SlottedCondition[] | undefined;
}

type FlatTable = Omit<KickTable, 'turns'> & { byTurn: (number[] | undefined)[] };

const DATA_OF: { [Name in keyof Events]?: Call['data'] } = { rotate: 'kicks', score: 'dropPoints' };
const NO_KICK = [0, 0];
/** For the host to compare one name, and to look for a stat among all the others. */
const FUEL_FOR = { name: 2, stat: 100 };

/** Their places in the stack, by role and then as they stand. */
export function inRunningOrder(manifests: readonly Manifest[]): number[] {
  const rank = (index: number): number => {
    const { role } = manifests[index];
    return role ? ROLES.indexOf(role) : ROLES.length;
  };
  return [...manifests.keys()].sort((a, b) => rank(a) - rank(b));
}

function spanOf({ states }: Kind): number {
  let [least, most] = [Infinity, -Infinity];
  for (const { left, right } of states) {
    least = Math.min(least, left);
    most = Math.max(most, right);
  }
  return most - least + 1;
}

function statOf({ statNames, counters }: State, name: string): number {
  const slot = statNames.indexOf(name);
  return (slot >= 0 && counters[slot]) || 0;
}

function isMet(condition: SlottedCondition, facts: Record<string, Fact>, state: State, seen: number[]): boolean {
  const { facts: wanted, nonZero, changed, slot } = condition;
  for (let i = 0; i < wanted.length; i++) if (!wanted[i][1].includes(facts[wanted[i][0]])) return false;
  if (nonZero !== undefined && statOf(state, nonZero) === 0) return false;
  return changed === undefined || statOf(state, changed) !== (seen[slot] ?? 0);
}

function sumOf<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((sum, item) => sum + measure(item), 0);
}

function fuelToJudge({ facts, nonZero, changed }: Condition): number {
  const stats = Number(nonZero !== undefined) + Number(changed !== undefined);
  return FUEL_FOR.name * (1 + sumOf(facts, ([, values]) => values.length)) + FUEL_FOR.stat * stats;
}

/** It follows from the manifests, and never changes. */
export class Calls {
  /** For each hook by its number, in running order. */
  readonly order: Call[][] = [[]];
  /** For each hook by its number: whether any plugin has code for it. */
  readonly has: boolean[];
  /** For each hook by its number: the most that judging its conditions, or choosing its kicks, costs the host. */
  readonly fuel: number[];
  private readonly hooks: HookCall[][] = [[]];
  /** The last plugin's come first. */
  private readonly tables: FlatTable[][] = [];
  private readonly drops = { soft: 0, hard: 0 };

  constructor(manifests: readonly Manifest[]) {
    const plugins = inRunningOrder(manifests);
    let slots = 0;
    for (const name of HOOK_NAMES) {
      const [order, hooks, data] = [[] as Call[], [] as HookCall[], DATA_OF[name]];
      for (const plugin of plugins) {
        const manifest = manifests[plugin];
        if (data && manifest[data]) order.push({ plugin, data });
        if (!(name in manifest.hooks)) continue;
        const when = manifest.when?.[name as keyof Conditions]?.map((each) => ({ ...each, slot: slots++ }));
        const stats = when?.flatMap(({ nonZero, changed }) => [nonZero, changed].filter((it) => it !== undefined));
        order.push({ plugin, stats: stats && [...new Set(stats)] });
        hooks.push({ plugin, when });
      }
      this.order.push(order);
      this.hooks.push(hooks);
    }
    this.has = this.hooks.map((hooks) => hooks.length > 0);
    this.fuel = this.hooks.map((hooks) => sumOf(hooks, ({ when = [] }) => sumOf(when, fuelToJudge)));
    for (const { kicks, dropPoints } of plugins.map((plugin) => manifests[plugin])) {
      const flat = kicks?.map(({ turns, ...rest }) => ({ ...rest, byTurn: TURN_NAMES.map((it) => turns[it]?.flat()) }));
      if (flat) this.tables.unshift(flat);
      this.fuel[Hook.rotate] += FUEL_FOR.name * sumOf(kicks ?? [], ({ pieces = [] }) => 1 + pieces.length);
      this.drops.soft += dropPoints?.soft ?? 0;
      this.drops.hard += dropPoints?.hard ?? 0;
    }
  }

  /**
   * Judges each plugin's `when`, and tells the guest whom to skip. Returns whether any hook is left to call. `seen` holds
   * the stats as the last event of this kind found them.
   */
  choose(hook: Hook, facts: Record<string, Fact>, state: State, words: Int32Array, seen: number[]): boolean {
    let isWanted = false;
    for (const { plugin, when } of this.hooks[hook]) {
      let holds = when === undefined;
      for (let i = 0; when && i < when.length; i++) {
        const { changed, slot } = when[i];
        holds ||= isMet(when[i], facts, state, seen);
        if (changed !== undefined) seen[slot] = statOf(state, changed);
      }
      words[Word.skipped + plugin] = holds ? 0 : 1;
      isWanted ||= holds;
    }
    return isWanted;
  }

  /** After a write to a stat in the middle of an event: calls after all those whose `when` has come to hold. */
  chooseAgain(hook: Hook, facts: Record<string, Fact>, state: State, words: Int32Array, seen: number[]): void {
    for (const { plugin, when } of this.hooks[hook] ?? [])
      if (when?.some((each) => isMet(each, facts, state, seen))) words[Word.skipped + plugin] = 0;
  }

  /** As x, y, x, y: what the tables make of a turn that no hook hears. */
  kicks({ kind, rotation }: Placed, turn: Turn, cellSize: number): readonly number[] {
    const span = spanOf(kind);
    for (const tables of this.tables) {
      const kicks = tableFor(tables, kind.id, span, cellSize)?.byTurn[turnIndex(rotation, turn)];
      if (kicks) return kicks;
    }
    return NO_KICK;
  }

  /** The points of a `score` that no hook hears. */
  points(locked: Locked | null): number {
    return locked ? locked.softDrop * this.drops.soft + locked.hardDrop * this.drops.hard : 0;
  }
}
