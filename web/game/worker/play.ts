// What the game's worker does. It has no clock: the page says how far to run.
import { Bot } from '../../../core/bot/bot.ts';
import type { Effect } from '../../../core/engine/effects.ts';
import type { Handling } from '../../../core/engine/handling.ts';
import { type PieceView, type View, viewOfPiece } from '../../../core/engine/view.ts';
import { PluginFault, Refusal } from '../../../core/errors.ts';
import type { Rules } from '../../../core/plugin-api.ts';
import { Playback } from '../../../core/replay/playback.ts';
import { type Replay, replayOf } from '../../../core/replay/replay.ts';
import { type Summary, Tally } from '../../../core/replay/summary.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Tracing } from '../../../core/sandbox/tracer.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import { Session } from '../../../core/timeline/session.ts';

/** Inputs, and the frame to run them to. */
export interface Past {
  log: Uint8Array;
  frame: number;
}

export interface GameSetup {
  seed: number;
  handling?: Partial<Handling>;
  bot?: boolean;
  trace?: Tracing;
  /** Start from the end of these inputs. */
  from?: Past;
}

export interface Update {
  view: View;
  /** Since the last update. */
  effects: Effect[];
  /** The set that is dealt, when a game has just been opened. */
  pieces?: PieceView[];
}

/** What a stack turns out to be, once it is opened. */
export interface Outline {
  pieces: PieceView[];
  rules: Rules;
  actions: View['actions'];
}

/** A bot that thinks slowly falls behind the clock, and the picture keeps moving. */
const BOT_FRAMES_AT_ONCE = 8;
const SAMPLE_SIZE = 7;

export function setOf({ state }: Session): PieceView[] {
  return state.kinds.set.map((kind) => viewOfPiece({ kind, paint: undefined }));
}

export class Runner {
  private current: { session: Session; setup: GameSetup; tally: Tally; bot?: Bot } | undefined;
  private effects: Effect[] = [];

  constructor(protected readonly sandbox: Sandbox) {}

  /** A stack that is refused leaves the game before it as it was. */
  open(stack: Stack, setup: GameSetup): Update {
    const { seed, handling, trace, from } = setup;
    let effects: Effect[] | undefined = [];
    let live = false;
    const tally = new Tally();
    const listener = (effect: Effect): void => {
      tally.hear(effect);
      (live ? this.effects : effects)?.push(effect);
    };
    const session = new Session(this.sandbox, stack, { seed, handling, trace, listener });
    const opening = effects;
    effects = undefined;
    if (from) {
      new Playback(session, from.log).runTo(from.frame);
      for (const action of [...session.state.keys.keys()]) session.release(action);
    }
    live = true;
    this.current?.session.close();
    this.current = { session, setup, tally, bot: setup.bot ? new Bot(session) : undefined };
    this.effects = opening;
    return { ...this.update(), pieces: setOf(session) };
  }

  apply(entry: LogEntry): Update {
    const { session } = this.game();
    // A key that went down before the game ran, or in a pause, has nothing to release.
    const stray = entry.kind === 'key' && !entry.down && !session.state.keys.has(entry.action);
    if (session.result === null && !stray) session.apply(entry);
    return this.update();
  }

  advance(frame: number): Update {
    const { session, bot } = this.game();
    const last = bot ? Math.min(frame, session.frame + BOT_FRAMES_AT_ONCE) : frame;
    while (session.frame < last && session.result === null) {
      if (bot) bot.step();
      else session.tick();
    }
    return this.update();
  }

  replay(): Replay {
    return replayOf(this.game().session);
  }

  summary(): Summary {
    const { session, tally } = this.game();
    return tally.summary(session.log.bytes, session.frame);
  }

  /** Opens a stack only to look at it. Throws if it cannot be played. */
  outline(stack: Stack): Outline {
    const session = new Session(this.sandbox, stack, { seed: 1, record: false });
    session.close();
    const { result, state } = session;
    if (result?.fault) throw new PluginFault(result.fault);
    if (result) throw new Refusal('over-at-once', {}, 'This game would be over before its first move.');
    // Where the dealer paints each piece, the bare set would say little.
    const painted = state.queue.every(({ paint }) => paint) ? state.queue.slice(0, SAMPLE_SIZE) : [];
    const pieces = painted.length > 0 ? painted.map((dealt) => viewOfPiece(dealt)) : setOf(session);
    return { pieces, rules: state.rules, actions: state.extraActions };
  }

  protected game(): NonNullable<Runner['current']> {
    if (!this.current) throw new Error('No game is open.');
    return this.current;
  }

  private update(): Update {
    const { session } = this.game();
    if (session.result) session.close();
    return { view: session.view(), effects: this.effects.splice(0) };
  }
}
