// What a playtest sees of plugins as they run. The host finds out what they write for itself, which costs no fuel.
import { slipOnEvent } from '../diagnostics/members.ts';
import { slipWarning } from '../diagnostics/slips.ts';
import type { Write } from '../engine/effects.ts';
import { HOOK_NAMES } from '../engine/plugins.ts';
import type { State } from '../engine/state.ts';
import type { Json } from '../plugin-api.ts';
import { Hook } from './layout.ts';
import type { PluginRunner, Requests } from './runner.ts';
import type { Observer } from './tracer.ts';

/** In one plugin's turn at an event. */
const MOST_WRITES = 40;
/** Requests that a plugin makes by assigning. */
const ASSIGNED: Record<string, string> = { setPieces: 'pieces', setPiece: 'piece', setQueue: 'queue', setHeld: 'held' };
const ON_BOARD = ['insertRow', 'removeRow', 'settle'];
/** Their first argument is the plugin's place in the stack. */
const OWNED = ['setRules', 'ask', 'save', 'refuse', 'send', 'draw'];
/** Parts of writing a cell or a stat. */
const UNSEEN = ['styleNumber', 'statSlot'];

function writeOf(name: string, given: Json[]): Write {
  if (Object.hasOwn(ASSIGNED, name)) return { kind: 'set', name: `game.${ASSIGNED[name]}`, value: given[0] };
  const args = OWNED.includes(name) ? given.slice(1) : given;
  if (name === 'setRules' && Array.isArray(args[1])) {
    const withdrawn = args.pop() as Json[];
    if (withdrawn.length > 0) args.push({ withdrawn });
  }
  return { kind: 'call', name: `game.${ON_BOARD.includes(name) ? 'board.' : ''}${name}`, args };
}

/** Warns of an event's field that does not exist. */
export class SlipObserver implements Observer {
  constructor(
    protected readonly state: State,
    protected readonly runner: PluginRunner,
  ) {}

  beginTurn(): void {}
  handOver(): void {}
  call(_name: string, _args: Json[]): void {}

  watching(requests: Requests): Requests {
    return requests;
  }

  slip(hook: string, name: string, trace: string): void {
    const { state, runner } = this;
    const reason = HOOK_NAMES.some((each) => each === hook) && slipOnEvent({ root: 'event', name }, hook);
    if (!reason) return;
    const { plugin, source, place } = runner.locate(trace);
    state.emit?.({ type: 'log', frame: state.frame, plugin, text: slipWarning(source, place, reason), warning: true });
  }
}

/** Also tells what each plugin writes. */
export class WriteObserver extends SlipObserver {
  /** Cells and stats are written in shared memory, so they are found by comparing with these. */
  private seen: { styles: ArrayLike<number>; groups: ArrayLike<number>; stats: Float64Array } | undefined;
  private count = 0;

  override beginTurn(): void {
    this.count = 0;
    this.look();
  }

  /** Gives the running plugin all that has changed since the last look. */
  override handOver(): void {
    const { seen } = this;
    if (seen) {
      this.tellCells(seen.styles, seen.groups);
      const { stats } = this;
      for (const [slot, name] of this.state.statNames.entries()) {
        const [before, value] = [seen.stats[slot], stats[slot]].map((each) => (Number.isNaN(each) ? undefined : each));
        if (before !== value) this.tell({ kind: 'set', name: `game.stats.${name}`, before, value });
      }
    }
    this.look();
  }

  override call(name: string, args: Json[]): void {
    this.tell(
      name.endsWith(' =') ? { kind: 'set', name: name.slice(0, -2), value: args[0] } : { kind: 'call', name, args },
    );
  }

  private tell(write: Write): void {
    const { state, runner } = this;
    if (this.count++ > MOST_WRITES) return;
    const [plugin, hook] = [runner.manifests[runner.running].id, Hook[runner.hook]];
    const told: Write = this.count > MOST_WRITES ? { kind: 'more' } : write;
    state.emit?.({ type: 'write', frame: state.frame, plugin, hook, write: told });
  }

  /** The same requests, each told of unless it is refused. */
  override watching(requests: Requests): Requests {
    const watched = Object.entries(requests).map(([name, request]) => [
      name,
      (...args: unknown[]) => {
        // The event's own changes are shown as such.
        const isEvent = name === 'setPieces' && args[1] === 'event.pieces';
        if (UNSEEN.includes(name) || isEvent || this.count > MOST_WRITES) return request(...args);
        this.handOver();
        const reply = request(...args);
        this.tell(writeOf(name, args as Json[]));
        this.look();
        return reply;
      },
    ]);
    return Object.fromEntries(watched);
  }

  private get stats(): Float64Array {
    return this.runner.machine.shared.numbers;
  }

  private look(): void {
    const { styles, groups } = this.state.board;
    this.seen = { styles: styles.slice(), groups: groups.slice(), stats: this.stats.slice() };
  }

  /** One write for each kind of cell. */
  private tellCells(styles: ArrayLike<number>, groups: ArrayLike<number>): void {
    const { board } = this.state;
    const byStyle = new Map<number, [number, number][]>();
    for (let index = 0; index < board.styles.length; index++) {
      const style = board.styles[index];
      if (style === styles[index] && (style === 0 || board.groups[index] === groups[index])) continue;
      if (!byStyle.has(style)) byStyle.set(style, []);
      byStyle.get(style)?.push([index % board.width, Math.floor(index / board.width)]);
    }
    for (const [style, at] of byStyle)
      this.tell({ kind: 'cells', at, cell: style === 0 ? null : ({ ...board.palette.get(style) } as Json) });
  }
}
