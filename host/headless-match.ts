// `openMatch`: a round whose boards a test plays by hand.
import * as check from '../core/check.ts';
import type { Effect, Listener } from '../core/engine/effects.ts';
import { PluginFault, Refusal } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { LocalRound } from '../core/match/local-round.ts';
import { Headless, logToStderr, stackFor } from './headless.ts';
import type { GameSettings, HeadlessGame, HeadlessMatch } from './index.ts';
import { sandbox } from './package.ts';

/** It takes no input once it is out or the round is over, and leaves time and closing to the match. */
class SeatedGame extends Headless {
  constructor(
    private readonly round: LocalRound,
    private readonly seat: number,
    listen: (listener: Listener) => void,
    log: NonNullable<GameSettings['log']>,
  ) {
    super((listener) => {
      listen(listener);
      return round.seats[seat].timeline;
    }, log);
  }

  override get result(): HeadlessGame['result'] {
    const { stopped } = this.round.seats[this.seat];
    return stopped ? { ...stopped } : super.result;
  }

  override tick(): void {
    throw new Refusal('not-now', { action: 'tick' }, "A match's boards share one clock. Call the match's tick.");
  }

  override close(): void {}

  protected override get isOver(): boolean {
    return this.result !== null || this.round.record !== undefined;
  }
}

export function headlessMatch(variant: string, settings: GameSettings & { seats: number }): HeadlessMatch {
  const {
    seed = 1,
    handling,
    log = logToStderr,
  } = check.record(settings, 'the settings for openMatch') as GameSettings;
  const count = check.whole(settings.seats, 'seats', 1, LIMITS.seats);
  const stack = stackFor(variant, settings);
  // A board speaks as it opens, before its game exists to hear it.
  const early = Array.from({ length: count }, (): Effect[] => []);
  const listeners = early.map(
    (effects): Listener =>
      (effect) =>
        void effects.push(effect),
  );
  const seats = early.map((_, seat) => ({
    bot: null,
    handling,
    listener: (effect: Effect) => listeners[seat](effect),
  }));
  const round = new LocalRound(sandbox(), { seed, stack, seats, onLog: log });
  const games = early.map((effects, seat) => {
    const listen = (listener: Listener): void => {
      listeners[seat] = listener;
      for (const effect of effects.splice(0)) listener(effect);
    };
    return new SeatedGame(round, seat, listen, log);
  });
  return {
    games,
    tick(frames = 1) {
      if (round.record) return;
      round.tick(check.whole(frames, 'frames', 0, 1000 * LIMITS.replayFrames));
      const { fault, record } = round as Pick<LocalRound, 'fault' | 'record'>;
      if (fault) throw new PluginFault(fault);
      if (record?.problem) throw new Refusal('match-stopped', {}, record.problem);
    },
    get fields() {
      return structuredClone(Object.fromEntries(round.fields()));
    },
    fieldsOf: (seat) => structuredClone(Object.fromEntries(round.fields(check.whole(seat, 'seat', 0, count - 1)))),
    get result() {
      const verdict = round.record?.verdict;
      return verdict ? { winners: [...verdict.winners] } : null;
    },
    close: () => round.close(),
  };
}
