// Who is called for each event, and what the host can work out without calling anyone.
import type { Kind, Placed } from '../engine/pieces.ts';
import { HOOK_NAMES, type Locked } from '../engine/plugins.ts';
import type { State } from '../engine/state.ts';
import type { Conditions, Events, KickTable, Turn } from '../plugin-api.ts';
import { type Manifest, ROLES } from '../stack/manifest.ts';
import type { Condition, Fact } from '../stack/shortcuts.ts';
import { TURN_NAMES, tableFor, turnIndex } from './kick-tables.ts';
import { type Hook, Word } from './layout.ts';

/** One turn at an event. What a plugin has declared as data takes a turn of its own, just before its hook. */
export interface Call {
  /** Its place in the stack. */
  plugin: number;
  data?: 'kicks' | 'dropPoints';
  isConditional?: boolean;
}

interface HookCall {
  plugin: number;
  /** `slot` is where the stat that it calls `changed` is remembered. */
  when: (Condition & { slot: number })[] | undefined;
}

type FlatTable = Omit<KickTable, 'turns'> & { byTurn: (number[] | undefined)[] };

const DATA_OF: { [Name in keyof Events]?: Call['data'] } = { rotate: 'kicks', score: 'dropPoints' };
const NO_KICK = [0, 0];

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

/** It follows from the manifests, and never changes. */
export class Calls {
  /** For each hook by its number, in running order. */
  readonly order: Call[][] = [[]];
  /** For each hook by its number: whether any plugin has code for it. */
  readonly has: boolean[];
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
        order.push({ plugin, isConditional: when && true });
        hooks.push({ plugin, when });
      }
      this.order.push(order);
      this.hooks.push(hooks);
    }
    this.has = this.hooks.map((hooks) => hooks.length > 0);
    for (const { kicks, dropPoints } of plugins.map((plugin) => manifests[plugin])) {
      const flat = kicks?.map(({ turns, ...rest }) => ({ ...rest, byTurn: TURN_NAMES.map((it) => turns[it]?.flat()) }));
      if (flat) this.tables.unshift(flat);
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
        const { facts: wanted, nonZero, changed, slot } = when[i];
        let all = nonZero === undefined || statOf(state, nonZero) !== 0;
        if (changed !== undefined) {
          const value = statOf(state, changed);
          all &&= value !== (seen[slot] ?? 0);
          seen[slot] = value;
        }
        for (let n = 0; all && n < wanted.length; n++) all = wanted[n][1].includes(facts[wanted[n][0]]);
        holds ||= all;
      }
      words[Word.skipped + plugin] = holds ? 0 : 1;
      isWanted ||= holds;
    }
    return isWanted;
  }

  /** As x, y, x, y: what the tables make of a turn that no hook hears. */
  kicks({ kind, rotation }: Placed, turn: Turn, cellSize: number): readonly number[] {
    for (const tables of this.tables) {
      const kicks = tableFor(tables, kind.id, spanOf(kind), cellSize)?.byTurn[turnIndex(rotation, turn)];
      if (kicks) return kicks;
    }
    return NO_KICK;
  }

  /** The points of a `score` that no hook hears. */
  points(locked: Locked | null): number {
    return locked ? locked.softDrop * this.drops.soft + locked.hardDrop * this.drops.hard : 0;
  }
}
