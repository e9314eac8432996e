// All that the bot has found out about one game.
import type { State } from '../engine/state.ts';
import { createRandom, streamSeed } from '../random.ts';
import type { Answers } from '../sandbox/answers.ts';
import type { Session } from '../timeline/session.ts';
import { playCarelessly } from './careless.ts';
import { Judge, type Prize } from './judge.ts';
import { goesByColor } from './model.ts';
import { changeOf, isField, type Reading, readSigns, Signs } from './signs.ts';
import type { Stage } from './stage.ts';
import type { Effort } from './strength.ts';
import { studyChain, studyClears, studyRows } from './study.ts';

/** Moves between two looks at what clears pay, and at what clears. */
const [PAY_EVERY, CLEARS_EVERY] = [20, 200];
/** A study may cost as much as this many moves. */
const STUDY_MOVES = 10;
/** A bigger clear is worth waiting for if it pays this many times as much for each cell. */
const WORTH_WAITING = 1.25;
/** The share of the best rate that it asks of a clear while it is building. */
const THRIFT = 0.95;
/** The value of losing a life. */
export const FATAL = -1e4;

export class Knowledge {
  readonly signs: Signs;
  readonly random: () => number;
  judge!: Judge;
  /** The mean gain of a piece that covers none, some or only cells that a plugin has marked. */
  readonly marks = [0, 1, 2].map(() => ({ sum: 0, count: 0 }));
  /** By action, in a game without pieces: how often a tap has changed the position, less how often only the picture. */
  readonly loudness = new Map<string, number>();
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
    this.signs = new Signs(stack.ranking, state.inRoom);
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
  look(stage: Stage): void {
    const { state } = stage.session;
    this.signs.look(state);
    // No piece moves while a menu is open, so experiments wait.
    if (!state.menu) this.study(stage);
    this.judge ??= new Judge({ rows: state.rules.clearsRows, patterns: [], cluster: 0, band: false, loose: false });
    this.judge.look(state, this.prize);
    const row = state.rules.width * state.rules.cellSize;
    this.judge.rowGains = this.rows.map(({ before, after, messages, lost }, n) =>
      lost ? FATAL : this.signs.gain(before, after, messages, this.priceOf((n + 1) * row)),
    );
    if (this.doubts || this.kinds !== stage.start.state.kinds) this.answers.clear();
    this.kinds = stage.start.state.kinds;
  }

  private study(stage: Stage): void {
    const { studied, signs, moves } = this;
    const { state } = stage.session;
    const { clearsRows, width, cellSize } = state.rules;
    const rules = `${clearsRows} ${width} ${cellSize} ${state.inPlay?.paint !== undefined}`;
    const fields = [...readSigns(state)].filter(([name, value]) => isField(name) && !Number.isNaN(value)).length;
    const isNew = rules !== studied.rules || moves % CLEARS_EVERY === 0;
    const hasNewPay = state.rules.gravity !== studied.pay?.gravity && moves % 4 === 0;
    const wasSpent = stage.spent;
    const allow = (times: number): void => {
      stage.limit = stage.spent + times * Math.max(this.effort.fuel, 5e6);
    };
    this.moves++;
    if (isNew) {
      allow(STUDY_MOVES);
      this.judge = new Judge(studyClears(stage));
      studied.rules = rules;
    }
    if (fields > studied.fields || (moves === 0 && signs.isRace)) {
      allow(2 * STUDY_MOVES);
      signs.warnings = playCarelessly(stage, this.random);
      studied.fields = fields;
    }
    if (isNew || hasNewPay || moves % PAY_EVERY === 0) {
      allow(STUDY_MOVES);
      this.studyPay(stage);
      studied.pay = stage.start.state.shared.rules;
    }
    if (stage.spent > wasSpent) stage.enter(stage.start);
  }

  private studyPay(stage: Stage): void {
    const { signs, judge } = this;
    const { state } = stage.enter(stage.start);
    const { width, cellSize } = state.rules;
    const before = readSigns(state);
    const read = () => {
      const after = readSigns(state);
      signs.noteSizes(before, after);
      const messages = stage.heard.filter(({ type }) => type === 'send').length;
      signs.noteMessages(before, after, messages > 0);
      return { before, after, messages, lost: state.result?.outcome === 'lost' && !state.result.fault };
    };
    const results = judge.clears.rows ? studyRows(stage, read) : studyChain(stage, judge.clears, read);
    this.rows = judge.clears.rows ? results : [];
    const { aim } = signs;
    const rates = results.map(({ after }, n) => (aim ? changeOf(aim, before, after) / (n + 1) : 0));
    const best = Math.max(0, ...rates);
    const waits = this.effort.builds && best > 0 && best > WORTH_WAITING * rates[0];
    this.prize = waits ? (judge.clears.rows ? (rates.lastIndexOf(best) >= 2 ? 'well' : 'rows') : 'chains') : null;
    this.rate = best / (width * cellSize);
  }
}
