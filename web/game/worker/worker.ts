// All that a page can ask of the game worker. It has no clock: the page says how far to run.
// What a plain game does not need is fetched when it is first asked for.

import type { Advice } from '../../../core/bot/advice.ts';
import type { Position } from '../../../core/engine/arrange.ts';
import type { BoardMessage } from '../../../core/match/protocol.ts';
import type { Cell } from '../../../core/plugin-api.ts';
import { type Replay, replayOf } from '../../../core/replay/replay.ts';
import type { Summary } from '../../../core/replay/summary.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { PluginSource } from '../../../core/stack/source.ts';
import type { Steps } from '../../../core/steps.ts';
import { frameOf, isIdle, type LogEntry } from '../../../core/timeline/log.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';
import type { Build } from './compiler.ts';
import type { Game, GameSetup, Past, Update } from './game.ts';
import type { LocalMatch, MatchSetup, MatchUpdate, SeatEntry } from './local-match.ts';
import { type Outline, outlineOf } from './outline.ts';
import { SoloGame } from './play.ts';
import type { PlaytestGame } from './playtest.ts';
import type { PracticeGame } from './practice.ts';
import type { OpenedReplay, ReplayFrame, ReplayViewer, ReviewStep } from './replay-viewer.ts';
import type { RoomGame } from './room.ts';
import { SetWatch } from './set-watch.ts';
import type { RoundSketches, StoredRound } from './stored-round.ts';

/** What the worker has open. A game is also under the name of its mode. */
interface Open {
  game?: Game;
  practice?: PracticeGame;
  playtest?: PlaytestGame;
  room?: RoomGame;
  viewer?: ReplayViewer;
  match?: LocalMatch;
  check?: Steps<string[]>;
}

/** A worker never fetches a module twice, so a failure is reported to the page, which starts another worker. */
function fetched<T>(module: Promise<T>): Promise<T> {
  module.catch((error) => reportError(error));
  return module;
}

export class GameWorker {
  private current: Open = {};
  private set = new SetWatch();

  constructor(private readonly sandbox: Sandbox) {}

  /** Its reply shows that the worker has loaded. */
  hello(): void {}

  // Any game

  /** A stack that is refused leaves the game before it as it was. */
  async open(stack: Stack, setup: GameSetup): Promise<Update> {
    return this.begin(await this.create(stack, setup));
  }

  apply(entry: LogEntry): Update {
    const game = this.get('game');
    // First, as a menu that opens on the way makes a press idle.
    if (entry.kind === 'key') game.advance(frameOf(entry.time));
    // A key that went down before the game ran, or in a pause, has nothing to release.
    if (!isIdle(entry, game.timeline.session.state)) game.apply(entry);
    return this.update();
  }

  advance(frame: number): Update {
    this.get('game').advance(frame);
    return this.update();
  }

  replay(): Replay {
    const { timeline } = this.get('game');
    return replayOf(timeline.session, timeline.played);
  }

  summary(): Summary {
    const { tally, timeline } = this.get('game');
    return tally.summary(timeline.frame);
  }

  // Practice

  present(): Past {
    return this.get('practice').present();
  }

  beforeLastMove(): Past | undefined {
    return this.get('practice').beforeLastMove();
  }

  afterLastEdit(): Past | undefined {
    return this.get('practice').afterLastEdit();
  }

  colours(): Partial<Cell>[] {
    return this.get('practice').colours();
  }

  queueOf(queue: string, held?: string, colours?: readonly Partial<Cell>[]): Position {
    return this.get('practice').queueOf(queue, held, colours);
  }

  startOf(fumen: string, page: number): ReturnType<PracticeGame['startOf']> {
    return this.get('practice').startOf(fumen, page);
  }

  piecesDealt(): ReturnType<PracticeGame['piecesDealt']> {
    return this.get('practice').piecesDealt();
  }

  settingOf(fumen?: string, page?: number): ReturnType<PracticeGame['settingOf']> {
    return this.get('practice').settingOf(fumen, page);
  }

  advise(): Advice | null {
    return this.get('practice').advise();
  }

  /** Of the replay, if that is what is open. */
  fumen(what: 'position' | 'game'): string {
    return (this.current.viewer ?? this.get('practice')).fumen(what);
  }

  // A playtest

  reload(stack: Stack, tracing: boolean): Update {
    const playtest = this.get('playtest').under(stack, tracing);
    return this.begin({ game: playtest, playtest });
  }

  seek(frame: number): Update {
    this.get('playtest').seek(frame);
    return this.update();
  }

  // A room

  hear(message: BoardMessage): Update {
    this.get('room').hear(message);
    return this.update();
  }

  // A match on one screen, which has a worker to itself

  async openMatch(stack: Stack, setup: MatchSetup): Promise<MatchUpdate> {
    this.current.match ??= new (await fetched(import('./local-match.ts'))).LocalMatch(this.sandbox);
    return this.current.match.open(stack, setup);
  }

  playMatch(to: number | SeatEntry): MatchUpdate {
    return this.get('match').play(to);
  }

  // A draft's check, which has a worker to itself

  async beginCheck(stack: Stack, id: string): Promise<void> {
    const { warningsFor } = await fetched(import('../../../core/audit/audit.ts'));
    this.current.check = warningsFor(this.sandbox, stack, [id], () => performance.now());
  }

  /** Works for a second, and gives the warnings once it is done. */
  goOnChecking(): string[] | undefined {
    for (const until = performance.now() + 1000; performance.now() < until; ) {
      const { done, value } = this.get('check').next();
      if (done) return value;
    }
    return undefined;
  }

  // A replay

  async openReplay(file: Uint8Array): Promise<OpenedReplay> {
    const viewer = new (await fetched(import('./replay-viewer.ts'))).ReplayViewer(this.sandbox, file);
    this.replace({ viewer });
    return viewer.opened;
  }

  show(frame: number, audible: boolean): ReplayFrame {
    return this.get('viewer').show(frame, audible);
  }

  review(): ReviewStep {
    return this.get('viewer').review();
  }

  // These leave alone whatever is open.

  outline(stack: Stack): Outline {
    return outlineOf(this.sandbox, stack);
  }

  async sketchRound(round: StoredRound): Promise<RoundSketches> {
    return (await fetched(import('./stored-round.ts'))).sketchRound(this.sandbox, round);
  }

  async build(source: PluginSource): Promise<Build> {
    return (await fetched(import('./compiler.ts'))).build(this.sandbox, source);
  }

  private async create(stack: Stack, setup: GameSetup): Promise<Open> {
    const { sandbox } = this;
    const { seed, handling, saved, bot, mode } = setup;
    switch (mode?.kind) {
      case 'practice': {
        const { PracticeGame } = await fetched(import('./practice.ts'));
        const kept = this.current.practice;
        const practice = kept?.isSameGame(stack, setup) ? kept : new PracticeGame(sandbox, stack, setup);
        practice.goTo(mode.from);
        return { game: practice, practice };
      }
      case 'playtest': {
        const playtest = (await fetched(import('./playtest.ts'))).PlaytestGame.open(
          sandbox,
          stack,
          setup,
          mode.tracing,
        );
        return { game: playtest, playtest };
      }
      case 'casual': {
        const { CasualGame } = await fetched(import('./bot-game.ts'));
        return { game: new CasualGame((listeners) => new Timeline(sandbox, stack, { seed, ...listeners })) };
      }
      case 'room': {
        const room = new (await fetched(import('./room.ts'))).RoomGame(sandbox, stack, setup, mode.round, mode.first);
        return { game: room, room };
      }
      default: {
        const Solo = bot ? (await fetched(import('./bot-game.ts'))).BotGame : SoloGame;
        const game = new Solo((listeners) => new Timeline(sandbox, stack, { seed, handling, saved, ...listeners }));
        if (mode) game.goTo(mode.from);
        return { game };
      }
    }
  }

  private begin(next: Open): Update {
    this.replace(next);
    this.set = new SetWatch();
    const { newPieces, ...update } = this.update();
    return { ...update, pieces: newPieces };
  }

  private update(): Update {
    const game = this.get('game');
    const newPieces = this.set.news(game.timeline.session.state);
    return { ...game.update(), ...(newPieces && { newPieces }) };
  }

  private replace(next: Open): void {
    if (next.game !== this.current.game) this.current.game?.timeline.close();
    this.current = next;
  }

  private get<Name extends keyof Open>(name: Name): NonNullable<Open[Name]> {
    const found = this.current[name];
    if (!found) throw new Error('No game is open. Reload the page.');
    return found;
  }
}
