// The course of one round: where each message goes, and who wins. The referee proposes, and the match hooks amend.
// It goes by the boards' own frames, so a delay on the way to the server changes nothing.
import { Display, type FieldValue } from '../engine/display.ts';
import type { Result } from '../engine/state.ts';
import type { Json, Match } from '../plugin-api.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import { MatchHooks, type MatchWorld } from '../sandbox/match-hooks.ts';
import { hasMatchHooks } from '../stack/manifest.ts';
import type { Stack } from '../stack/resolve.ts';
import { type Report, type Sent, statsOf, type Track } from './track.ts';
import { judgeByRanking, namedVerdict, propose, type Standing, stayers, type Verdict } from './verdict.ts';

const JUDGE_FRAMES = 60;
/** The sender of what a match hook tells a board. */
const THE_MATCH = -1;
const TIME_UP: Result = { outcome: 'lost', reason: 'timeUp' };

export interface Letter {
  plugin: string;
  sender: number;
  message: Json;
  to: readonly number[];
  /** In which it was sent. */
  frame: number;
}

export interface RulesSetup {
  sandbox: Sandbox;
  /** The room's, without any handicap. */
  stack: Stack;
  seed: number;
  boards: readonly (Pick<Standing, 'side' | 'stats'> & { track: Track })[];
  /** Times the usual fuel. */
  budget?: number;
  post(letter: Letter): void;
  /** A hook has ended this board, which may have run on a little. */
  stopBoard(seat: number, result: Result): void;
  log(plugin: string, text: string): void;
  onTrace?: MatchWorld['onTrace'];
}

export const isHooked = ({ entries }: Stack): boolean => entries.some(({ plugin }) => hasMatchHooks(plugin.manifest));

/** One board as of the match's moment. */
class Place implements Standing {
  result: Result | null = null;
  endedAt: number | undefined;
  report: Pick<Report, 'statNames' | 'counters'> = { statNames: [], counters: new Float64Array() };
  /** The opponent that its last message went to. */
  target: number;
  readonly display = new Display();

  constructor(
    readonly seat: number,
    readonly side: string,
    readonly track: Track,
  ) {
    this.target = seat;
  }

  get stats(): Record<string, number> {
    return statsOf(this.report);
  }
}

/** The proposal keeps its reasons if the hooks have named the same winners. */
function amended(boards: readonly Standing[], proposed: Verdict | undefined, winners: readonly number[]): Verdict {
  const named = namedVerdict(boards, winners, 'judged');
  return proposed && `${named.winners}` === `${proposed.winners}` ? proposed : named;
}

/** The constructor, `advance` and `callTime` throw a `PluginFault` from a match hook. */
export class MatchRules {
  verdict: Verdict | undefined;
  private readonly places: Place[];
  private readonly hooks: MatchHooks | undefined;
  private readonly display = new Display();
  private moment = -1;
  /** Boards that have ended, and of which the hooks have yet to hear. */
  private untold: number[] = [];

  constructor(private readonly setup: RulesSetup) {
    const { sandbox, stack, seed, boards, budget } = setup;
    this.places = boards.map(({ side, track }, seat) => new Place(seat, side, track));
    if (isHooked(stack)) this.hooks = new MatchHooks(sandbox, stack, seed, boards.length, this.world(), budget);
  }

  /** What the hooks show to everyone, or beside one board. */
  fields(seat?: number): ReadonlyMap<string, FieldValue> {
    return (seat === undefined ? this.display : this.places[seat].display).fields;
  }

  /** Goes as far as every board that is in play has got. */
  advance(): void {
    const { places } = this;
    // With no hook to hear of them in order, messages need not wait for the slowest board.
    for (const place of this.hooks ? [] : places)
      for (const sent of place.track.outbox.splice(0)) this.route(place, sent);
    const isKnown = ({ result, track }: Place): boolean =>
      result !== null || track.hasEnded || track.reached > this.moment;
    while (!this.verdict && places.every(isKnown)) this.step();
  }

  /** Decides the round as it stands. The hooks judge it once more, with every board ended, and cannot have it go on. */
  callTime(): void {
    const { places, hooks, setup } = this;
    // Without hooks, a place does not follow its board's stats.
    const boards = places.map(({ seat, side, result }) => ({ side, result, stats: setup.boards[seat].stats }));
    const proposed = judgeByRanking(boards, setup.stack.ranking);
    for (const place of places) place.result ??= TIME_UP;
    hooks?.moveTo(this.frame);
    const winners = hooks?.fire('judge', { winners: proposed.winners }).winners;
    this.verdict = winners ? amended(boards, proposed, winners) : proposed;
  }

  close(): void {
    this.hooks?.close();
  }

  private get frame(): number {
    return this.moment >> 1;
  }

  private step(): void {
    const { places, hooks } = this;
    const moment = ++this.moment;
    const sent: [Place, Sent][] = [];
    for (const place of places) {
      if (place.result || place.track.reports[0]?.moment !== moment) continue;
      const report = place.track.reports.shift() as Report;
      place.report = report;
      for (const each of report.sent) sent.push([place, each]);
      if (report.result) this.end(place, report.result);
    }
    hooks?.moveTo(this.frame);
    if (moment === 0) hooks?.fire('start', {});
    for (const [from, each] of sent) this.route(from, each);
    const isStart = moment % 2 === 0;
    if (isStart) hooks?.runTimers();
    let isDue = isStart && moment > 0 && this.frame % JUDGE_FRAMES === 0;
    while (!this.verdict && (isDue || this.untold.length > 0)) {
      // A hook may knock out more boards as it hears of these.
      while (this.untold.length > 0) {
        const seat = this.untold.shift() as number;
        hooks?.fire('ended', { seat });
      }
      this.verdict = this.judge();
      isDue = false;
    }
  }

  private end(place: Place, result: Result): void {
    place.result = result;
    place.endedAt = this.moment;
    this.untold.push(place.seat);
  }

  private judge(): Verdict | undefined {
    const { places, hooks, setup } = this;
    const proposed = propose(places, setup.stack.ranking);
    if (!hooks) return proposed;
    const { winners } = hooks.fire('judge', { winners: proposed?.winners ?? null });
    if (winners) return amended(places, proposed, winners);
    if (this.untold.length > 0 || places.some(({ result }) => !result)) return undefined;
    const stayed = stayers(places);
    const seats = places.filter((place) => stayed.includes(place)).map(({ seat }) => seat);
    return namedVerdict(places, seats, 'draw');
  }

  private inPlay(): Place[] {
    return this.places.filter(({ result, track }) => !result && !(track.hasEnded && !this.hooks));
  }

  private receiversOf(from: Place, to: Sent['to']): Place[] {
    if (typeof to === 'number') return this.inPlay().filter(({ seat }) => seat === to);
    const others = to === 'match' ? [] : this.inPlay().filter((place) => place !== from);
    if (to !== 'target') return others;
    // Each opponent in turn.
    const opponents = others.filter(({ side }) => side !== from.side);
    const target = opponents.find(({ seat }) => seat > from.target) ?? opponents.at(0);
    from.target = target?.seat ?? from.target;
    return target ? [target] : [];
  }

  private route(from: Place, { plugin, message, to, frame }: Sent): void {
    const proposed = { from: from.seat, plugin, message, to: this.receiversOf(from, to).map(({ seat }) => seat) };
    const routed = this.hooks?.fire('route', proposed) ?? proposed;
    this.setup.post({ plugin, sender: from.seat, message: routed.message, to: routed.to, frame });
  }

  private world(): MatchWorld {
    const { places, setup } = this;
    return {
      seats: (): Match['seats'] =>
        places.map(({ seat, stats, result }) => ({
          seat,
          team: stats.team ?? null,
          stats,
          result: result && { outcome: result.outcome, reason: result.reason },
        })),
      tell: (plugin, to, message) => {
        const seats = to === 'all' ? places.map(({ seat }) => seat) : [to];
        setup.post({ plugin, sender: THE_MATCH, message, to: seats, frame: this.frame });
      },
      knockOut: (seat, reason) => {
        if (places[seat].result) return;
        this.end(places[seat], { outcome: 'lost', reason });
        setup.stopBoard(seat, { outcome: 'lost', reason });
      },
      show: (label, value, seat) => (seat === null ? this.display : places[seat].display).show(label, value),
      log: setup.log,
      onTrace: setup.onTrace,
    };
  }
}
