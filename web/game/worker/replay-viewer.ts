// What the viewer's worker does. A replay is a stranger's file, so it is read and compiled nowhere else.
import type { Effect, Listener } from '../../../core/engine/effects.ts';
import { SUBFRAMES } from '../../../core/engine/state.ts';
import type { PieceView, View } from '../../../core/engine/view.ts';
import { fumenOfGame, fumenOfPosition } from '../../../core/formats/fumen-write.ts';
import type { Playback } from '../../../core/replay/playback.ts';
import { readReplay } from '../../../core/replay/read.ts';
import type { Replay } from '../../../core/replay/replay.ts';
import { type Summary, Tally } from '../../../core/replay/summary.ts';
import { openPlayback, stackOfReplay, verifyReplay } from '../../../core/replay/verify.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { type LogEntry, LogReader } from '../../../core/timeline/log.ts';
import { setOf } from './play.ts';

/** A replay that has been checked. */
export interface OpenedReplay {
  replay: Replay;
  stack: Stack;
  pieces: PieceView[];
  summary: Summary;
}

export interface Press {
  action: string;
  frame: number;
}

export interface ReplayFrame {
  view: View;
  effects: Effect[];
  /** The keys that are down. */
  held: string[];
  /** The latest presses, oldest first. */
  presses: Press[];
}

const RECENT_PRESSES = 8;

/** Follows the presses in a log, as a key may go down and up between two frames that are shown. */
class Presses {
  private readonly reader: LogReader;
  private upcoming: LogEntry | undefined;
  private readonly recent: Press[] = [];

  constructor(log: Uint8Array) {
    this.reader = new LogReader(log);
    this.upcoming = this.reader.next();
  }

  upTo(last: number): Press[] {
    for (; this.upcoming && this.upcoming.time < (last + 1) * SUBFRAMES; this.upcoming = this.reader.next()) {
      if (this.upcoming.kind !== 'key' || !this.upcoming.down) continue;
      const frame = Math.floor(this.upcoming.time / SUBFRAMES);
      if (this.recent.push({ action: this.upcoming.action, frame }) > RECENT_PRESSES) this.recent.shift();
    }
    return [...this.recent];
  }
}

export class ReplayViewer {
  private film: Pick<OpenedReplay, 'replay' | 'stack'> | undefined;
  private reel: { playback: Playback; presses: Presses } | undefined;
  private effects: Effect[] | undefined;

  constructor(private readonly sandbox: Sandbox) {}

  /** Refuses what `minosmith verify` would. */
  load(file: Uint8Array): OpenedReplay {
    const replay = readReplay(file);
    verifyReplay(this.sandbox, replay);
    this.film = { replay, stack: stackOfReplay(this.sandbox, replay) };
    const tally = new Tally();
    const playback = this.begin((effect) => tally.hear(effect));
    const pieces = setOf(playback.session);
    playback.runTo(replay.frames);
    playback.session.close();
    this.rewind();
    return { ...this.film, pieces, summary: tally.summary(replay.log, replay.frames) };
  }

  /** `audible` asks for the effects on the way there. */
  show(frame: number, audible: boolean): ReplayFrame {
    const { playback, presses } = this.reel && this.reel.playback.session.frame <= frame ? this.reel : this.rewind();
    const { session } = playback;
    this.effects = audible ? [] : undefined;
    playback.runTo(Math.min(frame, this.loaded().replay.frames));
    const held = session.result ? [] : [...session.state.keys.keys()];
    return { view: session.view(), effects: this.effects ?? [], held, presses: presses.upTo(session.frame) };
  }

  fumen(what: 'position' | 'game'): string {
    const { log, frames } = this.loaded().replay;
    if (what === 'position') return fumenOfPosition((this.reel ?? this.rewind()).playback.session.state);
    return fumenOfGame((listener) => this.begin(listener).session, log, frames);
  }

  private loaded(): Pick<OpenedReplay, 'replay' | 'stack'> {
    if (!this.film) throw new Error('No replay is open. Reload the page.');
    return this.film;
  }

  private begin(listener: Listener): Playback {
    const { stack, replay } = this.loaded();
    return openPlayback(this.sandbox, stack, replay, { listener, record: false });
  }

  private rewind(): NonNullable<ReplayViewer['reel']> {
    this.reel?.playback.session.close();
    this.effects = undefined;
    const playback = this.begin((effect) => this.effects?.push(effect));
    this.reel = { playback, presses: new Presses(this.loaded().replay.log) };
    return this.reel;
  }
}
