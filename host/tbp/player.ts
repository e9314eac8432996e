// Plays a game with the moves of an outside bot.

import { routeTo } from '../../core/bot/aim.ts';
import { Bot, HUMAN_PACE } from '../../core/bot/bot.ts';
import { Driver } from '../../core/bot/driver.ts';
import { type Route, startOf } from '../../core/bot/reach.ts';
import * as check from '../../core/check.ts';
import { type Placed, samePlace } from '../../core/engine/pieces.ts';
import { spawnPosition } from '../../core/engine/queue.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import {
  afterMove,
  cellsOfMove,
  checkMove,
  type Move,
  newPieces,
  type Position,
  positionOf,
} from '../../core/formats/tbp.ts';
import type { Session } from '../../core/timeline/session.ts';
import { BotProcess } from './process.ts';

const MOST_MOVES = 100_000;

function describe({ location: { type, orientation, x, y } }: Move): string {
  return `${type} facing ${orientation} at x ${x}, y ${y}`;
}

class OutsidePlayer {
  /** What the bot takes the position to be. */
  private believed: Position | undefined;
  private due = 0;

  constructor(
    private readonly session: Session,
    private readonly bot: BotProcess,
    private readonly goOn: () => boolean,
  ) {}

  async playPiece(piece: Placed): Promise<void> {
    const { session, bot } = this;
    const position = positionOf(session.state, session.game.stats);
    this.tell(position);
    bot.send({ type: 'suggest' });
    const moves = this.readMoves(await bot.receive('suggestion'));
    const choice = this.firstReachable(piece, moves);
    if (!choice) {
      const problem =
        moves.length === 0
          ? 'gave up: it suggested no move'
          : `suggested only unreachable moves, the first being ${describe(moves[0])}`;
      throw bot.failure(`${problem}, for piece ${session.game.stats.pieces + 1} (${piece.kind.id})`);
    }
    const { move, route } = choice;
    this.run(this.place(move.location.type === piece.kind.id ? route : this.hold(move, route)));
    bot.send({ type: 'play', move });
    this.believed = afterMove(position, move);
  }

  /** Garbage, or any rule that the bot does not know, makes it start again from the real position. */
  private tell(position: Position): void {
    const { bot, believed } = this;
    const added = believed && newPieces(believed, position);
    for (const piece of added ?? []) bot.send({ type: 'new_piece', piece });
    if (added) return;
    if (believed) bot.send({ type: 'stop' });
    bot.send({ type: 'start', ...position });
  }

  private readMoves({ moves }: Record<string, unknown>): Move[] {
    try {
      return check.list(moves, 'moves', MOST_MOVES, checkMove);
    } catch (error) {
      throw this.bot.failure(`sent a suggestion that cannot be read: ${messageOf(error).slice(0, -1)}`);
    }
  }

  private routeFor(piece: Placed, { location, spin }: Move): Route | undefined {
    return routeTo(this.session, piece, cellsOfMove(location), spin !== 'none');
  }

  private firstReachable(piece: Placed, moves: Move[]): { move: Move; route: Route } | undefined {
    const { state } = this.session;
    const other = state.rules.hold && !state.holdUsed ? (state.held ?? state.queue[0]) : undefined;
    const starts = other ? [piece, spawnPosition(state, other)] : [piece];
    for (const move of moves) {
      const start = starts.find(({ kind }) => kind.id === move.location.type);
      const route = start && state.board.fits(start) && this.routeFor(start, move);
      if (route) return { move, route };
    }
    return undefined;
  }

  /** Swaps the piece. `planned` is a guess, as plugins may spawn the other one elsewhere or change the game. */
  private hold(move: Move, planned: Route): Route | undefined {
    const { state } = this.session;
    const surroundings = (): string => JSON.stringify([state.rules, state.board.picture()]);
    const before = surroundings();
    this.session.tap('hold');
    const piece = state.inPlay;
    if (piece === null) return undefined;
    if (samePlace(piece, startOf(planned)) && surroundings() === before) return planned;
    const route = this.routeFor(piece, move);
    if (!route) throw this.bot.failure(`suggested an unreachable move: ${describe(move)}`);
    return route;
  }

  private *place(route: Route | undefined): Generator<void> {
    if (!route) return;
    const { session } = this;
    const driver = new Driver(session);
    this.due += HUMAN_PACE;
    yield* driver.follow(route);
    yield* driver.lock(this.due);
    this.due = Math.max(this.due, session.frame);
  }

  private run(inputs: Generator<void>): void {
    for (const _ of inputs) {
      if (!this.goOn() || this.session.state.menu) return;
      this.session.tick();
    }
  }
}

/** Plays while `goOn` says so. Throws a `Refusal` that says what the bot or the variant did wrong. */
export async function playOutsideBot(
  session: Session,
  command: string,
  seconds: number,
  goOn: () => boolean,
): Promise<void> {
  if (command.trim() === '')
    throw new Refusal('wrong-value', { field: '--bot' }, '--bot needs the command that starts the bot.');
  if (session.result) return;
  // A variant outside the protocol is refused before any program is started.
  positionOf(session.state, session.game.stats);
  const bot = new BotProcess(command, seconds);
  try {
    await bot.receive('info');
    bot.send({ type: 'rules' });
    await bot.receive('ready');
    const player = new OutsidePlayer(session, bot, goOn);
    // The protocol has no menus, so our own bot answers them.
    const helper = new Bot(session);
    while (goOn() && !helper.isStuck) {
      helper.answer();
      const piece = session.state.inPlay;
      if (piece) await player.playPiece(piece);
      else session.tick();
    }
  } finally {
    await bot.close();
  }
}
