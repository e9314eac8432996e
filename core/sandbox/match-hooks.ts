// The host's half of a match's hooks. They run in a sandbox of their own, so they share no variable with any board.
import * as check from '../check.ts';
import { LIMITS } from '../limits.ts';
import type { Json, Match, MatchEvents } from '../plugin-api.ts';
import { streamSeed } from '../random.ts';
import { hasMatchHooks } from '../stack/manifest.ts';
import type { Stack } from '../stack/resolve.ts';
import { inRunningOrder } from './calls.ts';
import { EFFECT_FUEL } from './display-requests.ts';
import { Hook, NO_TIMER, Word } from './layout.ts';
import type { Sandbox } from './machine.ts';
import { checkMessage } from './requests.ts';
import { PluginRunner } from './runner.ts';
import { type Trace, traceRequests } from './tracer.ts';

/** What the hooks can see of a round, and do to it. Seats have been checked. */
export interface MatchWorld {
  seats(): Match['seats'];
  tell(plugin: string, to: number | 'all', message: Json): void;
  knockOut(seat: number, reason: string): void;
  /** Throws a `Refusal` for a label or a value that cannot be shown. */
  show(label: unknown, value: unknown, seat: number | null): void;
  log(plugin: string, text: string): void;
  /** If given, it hears what each hook cost. */
  onTrace?(trace: Trace): void;
}

/** Fuel for each seat that the host describes. */
const SEAT_FUEL = 1000;

/** The constructor and each event may throw a `PluginFault`. */
export class MatchHooks {
  private readonly runner: PluginRunner;
  private readonly words: Int32Array;
  private frame = 0;
  private event: object = {};

  constructor(sandbox: Sandbox, stack: Stack, seed: number, count: number, world: MatchWorld, budget = 1) {
    const entries = stack.entries.filter(({ plugin }) => hasMatchHooks(plugin.manifest));
    const plugins = entries.map(({ plugin }) => plugin);
    const ids = plugins.map(({ manifest }) => manifest.id);
    const runner = new PluginRunner(sandbox, plugins, ids, budget, (plugin) =>
      streamSeed(seed, `#match ${ids[plugin]}`),
    );
    this.runner = runner;
    this.words = runner.machine.shared.words;
    this.words[Word.nextTimer] = NO_TIMER;
    runner.onLog = world.log;
    runner.loadAll();

    const seat = (value: unknown, field: string): number => check.whole(value, field, 0, count - 1);
    const seats = (value: unknown, field: string): number[] => [...new Set(check.list(value, field, 1000, seat))];
    runner.requests = {
      ...(world.onTrace && traceRequests(runner, world.onTrace)),
      stack: () => ({
        order: inRunningOrder(runner.manifests),
        options: entries.map(({ options }) => options),
        trace: world.onTrace && 'fuel',
      }),
      event: () => this.event,
      seats() {
        runner.machine.charge(SEAT_FUEL * count);
        return world.seats();
      },
      amend: (first, message) => {
        const amended =
          runner.hook === Hook['match.route']
            ? { to: seats(first, 'event.to'), message: checkMessage(message) }
            : { winners: first === null ? null : seats(first, 'event.winners') };
        this.event = { ...this.event, ...amended };
      },
      tell(owner, to, message) {
        runner.machine.charge(EFFECT_FUEL);
        const id = ids[check.whole(owner, 'plugin', 0, ids.length - 1)];
        world.tell(id, to === 'all' ? to : seat(to, "the seat for tell, unless it is 'all',"), checkMessage(message));
      },
      knockOut: (which, reason) => {
        world.knockOut(
          seat(which, 'the seat for knockOut'),
          check.text(reason, 'the reason for knockOut', LIMITS.shortText),
        );
        this.words[Word.seatsVersion]++;
      },
      show: (label, value, which) => world.show(label, value, which === null ? null : seat(which, 'the seat for show')),
    };
    runner.run(Hook.load, runner.machine.addresses.entries.openMatch, 0);
  }

  /** Call it whenever the seats may have changed. */
  moveTo(frame: number): void {
    this.frame = this.words[Word.frame] = frame;
    this.words[Word.seatsVersion]++;
  }

  /** Returns the event as the plugins left it. */
  fire<Name extends keyof MatchEvents>(name: Name, event: MatchEvents[Name]): MatchEvents[Name] {
    const key = `match.${name}` as const;
    if (!this.runner.manifests.some(({ hooks }) => key in hooks)) return event;
    this.event = event;
    this.runner.run(Hook[key], this.runner.machine.addresses.entries[key], this.frame);
    return this.event as MatchEvents[Name];
  }

  runTimers(): void {
    const { runner, frame } = this;
    if (this.words[Word.nextTimer] <= frame) runner.run(Hook.timer, runner.machine.addresses.entries.timer, frame);
  }

  close(): void {
    this.runner.machine.close();
  }
}
