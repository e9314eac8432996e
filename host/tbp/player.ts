// Makes the inputs for an outside bot's moves. It never blocks, so the game may go on while the bot thinks.

import { Bot, HUMAN_PACE } from '../../core/bot/bot.ts';
import { Driver } from '../../core/bot/driver.ts';
import { type Route, startOf } from '../../core/bot/reach.ts';
import { type Placed, samePlace } from '../../core/engine/pieces.ts';
import { PIECES } from '../../core/engine/state.ts';
import { type Move, newPieces, positionOf } from '../../core/formats/tbp.ts';
import type { Session } from '../../core/timeline/session.ts';
import type { OutsideBot } from './bot.ts';
import type { Misses } from './misses.ts';
import { type Choice, describeMove, excuseFor, firstReachable } from './moves.ts';

/** How often a piece that was pushed off its route is given another. */
const ATTEMPTS = 3;
/** With the stack this near the top, a bot in a room that has no move is losing, and not broken. */
const CORNERED = { rows: 5, patienceMs: 1000 };

export class OutsidePlayer {
  /** Set by `act` when it has more to do in this frame once this settles. A game whose clock can stop waits for it. */
  waiting: Promise<unknown> | undefined;
  private readonly inputs = this.play();
  /** The frame in which the piece in play is to lock. */
  private due: number;
  private builtIn: Bot | undefined;

  constructor(
    private readonly session: Session,
    private readonly bot: OutsideBot,
    private readonly misses: Misses,
    private readonly framesPerPiece = HUMAN_PACE,
  ) {
    this.due = session.frame;
  }

  /** Makes this frame's inputs, and lets no time pass. Throws a `Refusal` if the bot or the variant will not do. */
  act(): void {
    this.waiting = undefined;
    this.bot.check();
    this.answerMenus();
    if (this.session.result === null && !this.session.state.menu) this.inputs.next();
  }

  get isStuck(): boolean {
    return this.builtIn?.isStuck ?? false;
  }

  /** Does what the protocol has no words for. */
  private get helper(): Bot {
    this.builtIn ??= new Bot(this.session, { framesPerPiece: this.framesPerPiece });
    return this.builtIn;
  }

  /** Of the piece in play, from 1. */
  private get number(): number {
    return this.session.state.counters[PIECES] + 1;
  }

  private get isCornered(): boolean {
    const { inRoom, board, rules } = this.session.state;
    return inRoom && board.stackHeight() >= rules.height - CORNERED.rows;
  }

  private answerMenus(): void {
    if (this.session.state.menu) this.helper.answer();
  }

  private *play(): Generator<void> {
    const { session } = this;
    for (;;) {
      while (session.state.inPlay === null) yield;
      const { number } = this;
      const moves = yield* this.ask();
      if (moves) {
        const { due } = this;
        this.due += this.framesPerPiece;
        yield* this.place(moves);
        this.due = Math.max(this.number === number ? due : this.due, session.frame);
      } else if (this.number > number) this.misses.add('late', number);
      // The caller may want to stop right after a lock.
      this.waiting = Promise.resolve();
      yield;
    }
  }

  /** Gives nothing if the position has changed by the time of the answer. */
  private *ask(): Generator<void, Move[] | undefined> {
    const { session, number } = this;
    const look = () => positionOf(session.state, session.game.stats);
    const position = look();
    const stands = (): boolean => this.number === number && newPieces(position, look()) !== undefined;
    let answer: { moves: Move[] | undefined } | undefined;
    const patienceMs = this.isCornered ? CORNERED.patienceMs : undefined;
    const answered = this.bot.suggest({ position, stands, patienceMs }).then((moves) => {
      answer = { moves };
    });
    while (!answer) {
      this.waiting = answered;
      yield;
    }
    return stands() ? answer.moves : undefined;
  }

  /** Returns once the piece has locked, or the position is no longer the one that `suggested` is for. */
  private *place(suggested: Move[]): Generator<void> {
    const { session, number } = this;
    const { state } = session;
    const picture = (): string => state.board.picture().join();
    const board = picture();
    let moves = suggested;
    let isTold = false;
    // A menu, or a correction from a room's server, takes the piece from its driver and gives it back.
    for (let tries = 0; state.inPlay && this.number === number && picture() === board; ) {
      const choice = firstReachable(session, state.inPlay, moves);
      if (!choice) return yield* this.placeWithoutMove(state.inPlay, moves, isTold);
      moves = [choice.move];
      if (!isTold) this.bot.play(choice.move);
      isTold = true;
      const route = choice.move.location.type === state.inPlay.kind.id ? choice.route : this.hold(choice);
      if (!route) continue;
      const driver = new Driver(session);
      const arrived = yield* driver.follow(route);
      if (this.number > number) this.misses.add('locked', number);
      else if (++tries >= ATTEMPTS || arrived) yield* driver.lock(this.due);
      // A plugin that keeps replacing the piece must not keep the frame from ending.
      if (this.number === number && tries >= ATTEMPTS) yield;
    }
  }

  /** Swaps the piece. Gives the route that was planned for the other one, if the plugins have left it good. */
  private hold({ move, route }: Choice): Route | undefined {
    const { state } = this.session;
    const surroundings = (): string => JSON.stringify([state.rules, state.board.picture()]);
    const [before, { journey }] = [surroundings(), state];
    this.session.tap('hold');
    const piece = state.inPlay;
    if (piece === null) return undefined;
    if (state.journey === journey || piece.kind.id !== move.location.type)
      throw this.bot.failure(`suggested an unreachable move: ${describeMove(move)}`);
    return samePlace(piece, startOf(route)) && surroundings() === before ? route : undefined;
  }

  /** `wasInReach`: the piece had set out for its move, so the bot is not to blame for what has come between. */
  private *placeWithoutMove(piece: Placed, moves: Move[], wasInReach: boolean): Generator<void> {
    const { session, number } = this;
    const excuse = excuseFor(session, piece, moves) ?? (wasInReach ? 'pushed' : undefined);
    if (excuse) {
      this.misses.add(excuse, number);
      while (this.number === number) {
        this.helper.act();
        if (this.number === number) yield;
      }
      session.releaseAll();
    } else if (this.isCornered) {
      this.misses.add('cornered', number);
      yield* new Driver(session).lock();
    } else {
      const problem =
        moves.length === 0
          ? 'gave up: it suggested no move'
          : `suggested only unreachable moves, the first being ${describeMove(moves[0])}`;
      throw this.bot.failure(`${problem}, for piece ${number} (${piece.kind.id})`);
    }
  }
}
