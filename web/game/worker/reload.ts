// The worker's side of a game whose code changes while it is played.
import type { Effect } from '../../../core/engine/effects.ts';
import { SUBFRAMES } from '../../../core/engine/state.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Replay } from '../../../core/replay/replay.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import { Journal, type Notes } from './journal.ts';
import { type GameSetup, Runner, type Update } from './play.ts';

/** `notes` holds those that are new. */
export interface LiveUpdate extends Update {
  notes?: Notes;
}

/** Effects are gathered this often, so that a long game's never exist all at once. */
const FRAMES_AT_ONCE = 60;

export class LiveRunner {
  private readonly runner: Runner;
  private setup: GameSetup = { seed: 0 };
  /** Every input of this game. The session's own log lacks those that its code refused or never reached. */
  private inputs: LogEntry[] = [];
  /** The furthest that any version has run. */
  private frame = 0;
  private over = false;
  private tracing = false;
  private journal = new Journal();

  constructor(sandbox: Sandbox) {
    this.runner = new Runner(sandbox);
  }

  /** Counts from the next `open` or `reload`. */
  trace(on: boolean): void {
    this.tracing = on;
  }

  open(stack: Stack, setup: GameSetup): LiveUpdate {
    const opened = this.begin(stack, setup);
    this.setup = setup;
    this.inputs = [];
    this.frame = 0;
    return this.report(opened);
  }

  /** Runs every input again under other code, in silence. A stack that is refused changes nothing. */
  reload(stack: Stack): LiveUpdate {
    let update = this.begin(stack, this.setup);
    const { pieces } = update;
    const take = (next: Update): void => {
      update = next;
      this.journal.add(next.effects);
    };
    const runTo = (frame: number): void => {
      while (update.view.frame < frame && !update.view.result)
        take(this.runner.advance(Math.min(frame, update.view.frame + FRAMES_AT_ONCE)));
    };
    take(update);
    this.releaseKeys();
    for (const input of this.inputs) {
      runTo(Math.floor(input.time / SUBFRAMES));
      if (update.view.result) break;
      try {
        take(this.runner.apply(input));
      } catch (error) {
        // A painted cell may lie outside the new board.
        if (!(error instanceof Refusal)) throw error;
      }
    }
    runTo(this.frame);
    return this.report({ view: update.view, effects: [], pieces });
  }

  apply(entry: LogEntry): LiveUpdate {
    const update = this.runner.apply(entry);
    if (!this.over && entry.kind !== 'pause')
      this.inputs.push({ ...entry, time: Math.max(entry.time, this.frame * SUBFRAMES) });
    return this.report(update);
  }

  advance(frame: number): LiveUpdate {
    return this.report(this.runner.advance(frame));
  }

  replay(): Replay {
    return this.runner.replay();
  }

  private begin(stack: Stack, setup: GameSetup): Update {
    const opened = this.runner.open(stack, { ...setup, trace: this.tracing ? 'events' : undefined });
    this.journal = new Journal(this.tracing);
    return opened;
  }

  private releaseKeys(): void {
    const held = new Map<string, boolean>();
    for (const input of this.inputs) if (input.kind === 'key') held.set(input.action, input.down);
    const time = Math.max(this.frame * SUBFRAMES, this.inputs.at(-1)?.time ?? 0);
    for (const [action, down] of held) if (down) this.inputs.push({ kind: 'key', action, down: false, time });
  }

  private report(update: Update): LiveUpdate {
    this.frame = Math.max(this.frame, update.view.frame);
    this.over = update.view.result !== null;
    this.journal.add(update.effects);
    const isPlayed = ({ type }: Effect): boolean => type !== 'trace' && type !== 'log';
    return { ...update, effects: update.effects.filter(isPlayed), notes: this.journal.take() };
  }
}
