// All that the bot has found out about one game.
import type { State } from '../engine/state.ts';
import { createRandom, streamSeed } from '../random.ts';
import type { Answers } from '../sandbox/answers.ts';
import type { Session } from '../timeline/session.ts';
import { isTopOutOrFault, playCarelessly } from './careless.ts';
import { Judge, type Prize } from './judge.ts';
import { goesByColor } from './model.ts';
import type { Rehearsal } from './rehearsal.ts';
import { changeOf, isField, type Reading, readScoreboard, Scoreboard } from './scoreboard.ts';
import type { Effort } from './strength.ts';
import { studyChain, studyClears, studyRows } from './study.ts';

/** Moves between two studies of what clears. */
const CLEARS_EVERY = 200;
/** And of what clears pay. A change of speed, which often comes with a new level, brings one sooner. */
const PAY_EVERY = 20;
/** A study may cost as much as this many moves. */
const STUDY_MOVES = 10;
/** A bigger clear is worth waiting for if it pays this many times as much for each cell. */
const WORTH_WAITING = 1.25;
/** The share of the best rate that it asks of a clear while it is building. */
const THRIFT = 0.95;
/** The value of losing a life. */
export const FATAL = -1e4;

export class Knowledge {
  readonly scoreboard: Scoreboard;
  readonly random: () => number;
  judge!: Judge;
  /** The mean gain of a piece that covers none, some or only cells that a plugin has marked. */
  readonly marks = [0, 1, 2].map(() => ({ sum: 0, count: 0 }));
  /** By action, in a game without pieces: how often a tap has changed the position, less how often only the picture. */
  readonly tapsThatActed = new Map<string, number>();
  /** How pieces turn. If that changes, a piece lands somewhere else than was meant, which is a surprise. */
  readonly answers: Answers = new Map();
  private kinds: object | undefined;
  private prize: Prize = null;
  /** What the best clear of rows pays for each cell, and what came of clearing one row, two and so on. */
  private rate = 0;
  private rows: { before: Reading; after: Reading; messages: number; lost: boolean }[] = [];
  private moves = 0;
  private doubtsUntil: number;
  private studied = { rules: '', fields: 0, pay: undefined as State['rules'] | undefined };

  constructor(
    { stack, state, seed }: Session,
    readonly effort: Effort,
  ) {
    this.scoreboard = new Scoreboard(stack.ranking, state.inRoom);
    this.doubtsUntil = effort.doubtsFor;
    this.random = createRandom(streamSeed(seed, '#bot'));
  }

  /** True while guesses cannot be trusted to pick the moves worth playing out. */
  get doubts(): boolean {
    const { clears } = this.judge;
    return (
      this.moves <= this.doubtsUntil ||
      this.moves % this.effort.auditEvery === 0 ||
      !(clears.rows || goesByColor(clears))
    );
  }

  /** What these cells could have earned in the clear that it is saving up for. */
  priceOf(cells: number): number {
    return this.judge.building && this.judge.clears.rows ? THRIFT * this.rate * cells : 0;
  }

  /** How much worse than the best kind it has been to cover none (0), some (1) or only (2) marked cells. */
  marksBonus(kind: number): number {
    const means = this.marks.map(({ sum, count }) => (count === 0 ? -Infinity : sum / count));
    return this.marks[kind].count === 0 ? 0 : means[kind] - Math.max(...means);
  }

  /** True if straying from the marked cells costs a life. */
  get fillsOutline(): boolean {
    return this.marksBonus(1) < FATAL / 2 && this.marksBonus(0) < FATAL / 2;
  }

  beSurprised(): void {
    this.doubtsUntil = this.moves + this.effort.doubtsFor;
  }

  /** Call it before each move. It makes whatever experiments are due. */
  look(rehearsal: Rehearsal): void {
    const { state } = rehearsal.session;
    this.scoreboard.look(state);
    // No piece moves while a menu is open, so experiments wait.
    if (!state.menu) this.study(rehearsal);
    this.judge ??= new Judge({
      rows: state.rules.clearsRows,
      patterns: [],
      cluster: 0,
      band: false,
      loose: false,
      slides: false,
    });
    this.judge.look(state, this.prize, this.rows[0]?.lost ?? false);
    const row = state.rules.width * state.rules.cellSize;
    this.judge.rowGains = this.rows.map(({ before, after, messages, lost }, n) =>
      lost ? FATAL : this.scoreboard.gain(before, after, messages, this.priceOf((n + 1) * row)),
    );
    if (this.doubts || this.kinds !== rehearsal.start.state.kinds) this.answers.clear();
    this.kinds = rehearsal.start.state.kinds;
  }

  private study(rehearsal: Rehearsal): void {
    const { studied, scoreboard, moves } = this;
    const { state } = rehearsal.session;
    const { clearsRows, width, cellSize } = state.rules;
    const rules = `${clearsRows} ${width} ${cellSize} ${state.inPlay?.paint !== undefined}`;
    const fields = [...readScoreboard(state)].filter(([name, value]) => isField(name) && !Number.isNaN(value)).length;
    const isNew = rules !== studied.rules || moves % CLEARS_EVERY === 0;
    const hasNewPay = state.rules.gravity !== studied.pay?.gravity && moves % 4 === 0;
    const wasSpent = rehearsal.spent;
    const allow = (times: number): void => {
      rehearsal.limit = rehearsal.spent + times * Math.max(this.effort.fuel, 5e6);
    };
    this.moves++;
    if (isNew) {
      allow(STUDY_MOVES);
      this.judge = new Judge(studyClears(rehearsal));
      studied.rules = rules;
    }
    if (fields > studied.fields || (moves === 0 && scoreboard.isRace)) {
      allow(2 * STUDY_MOVES);
      scoreboard.warnings = playCarelessly(rehearsal, this.random);
      studied.fields = fields;
    }
    if (isNew || hasNewPay || moves % PAY_EVERY === 0) {
      allow(STUDY_MOVES);
      this.studyPay(rehearsal);
      studied.pay = rehearsal.start.state.shared.rules;
    }
    if (rehearsal.spent > wasSpent) rehearsal.enter(rehearsal.start);
  }

  private studyPay(rehearsal: Rehearsal): void {
    const { scoreboard, judge } = this;
    const { state } = rehearsal.enter(rehearsal.start);
    const { width, cellSize } = state.rules;
    const before = readScoreboard(state);
    const read = () => {
      const after = readScoreboard(state);
      scoreboard.noteSizes(before, after);
      const messages = rehearsal.heard.filter(({ type }) => type === 'send').length;
      scoreboard.noteMessages(before, after, messages > 0);
      return { before, after, messages, lost: state.result?.outcome === 'lost' && !isTopOutOrFault(state.result) };
    };
    const results = judge.clears.rows ? studyRows(rehearsal, read) : studyChain(rehearsal, judge.clears, read);
    this.rows = judge.clears.rows ? results : [];
    const { aim } = scoreboard;
    const rates = results.map(({ after, lost }, n) => (aim && !lost ? changeOf(aim, before, after) / (n + 1) : 0));
    const best = Math.max(0, ...rates);
    const waits = (this.effort.builds || results[0]?.lost) && best > 0 && best > WORTH_WAITING * rates[0];
    this.prize = waits ? (judge.clears.rows ? (rates.lastIndexOf(best) >= 2 ? 'well' : 'rows') : 'chains') : null;
    this.rate = best / (width * cellSize);
  }
}
