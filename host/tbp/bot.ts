// The conversation with an outside bot: what it has been told, and when it is asked for a move.
import { setTimeout as sleep } from 'node:timers/promises';
import * as check from '../../core/check.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import { afterMove, checkMove, type Move, newPieces, type Position } from '../../core/formats/tbp.ts';
import { BotProcess } from './process.ts';

const MOST_MOVES = 100_000;
/** The pause before a bot that has found nothing is asked again. It doubles each time. */
const RETRY_MS = { first: 5, longest: 200 };
/** A long timeout is meant for a slow answer, and should not keep a bot that has no move from saying so. */
const MOST_PATIENCE_MS = 10_000;

export interface OutsideBotSettings {
  command: string;
  /** How long it may take over an answer. */
  timeoutSeconds: number;
  /** Between `start` or `play`, and `suggest`. */
  thinkMs: number;
}

export interface Question {
  position: Position;
  /** False once the game has moved on. */
  stands(): boolean;
  /** Gives a bot that suggests nothing less time than usual to find something. */
  patienceMs?: number;
}

export class OutsideBot {
  /** As it gives it. */
  name = '';
  private readonly process: BotProcess;
  private readonly closing = new AbortController();
  /** What it takes the position to be, while it is calculating. */
  private believed: Position | undefined;
  private thinkingSince = 0;
  private question: Question | undefined;
  /** Answers do not name their question, so each exchange waits for the one before. */
  private exchange: Promise<unknown> = Promise.resolve();
  private failed: unknown;

  /** Starts the program. Call `greet` next, and `close` whatever happens. */
  constructor(private readonly settings: OutsideBotSettings) {
    if (settings.command.trim() === '')
      throw new Refusal('wrong-value', { field: '--bot' }, '--bot needs the command that starts the bot.');
    this.process = new BotProcess(settings.command, settings.timeoutSeconds);
  }

  async greet(): Promise<void> {
    const { name } = await this.process.receive('info');
    if (typeof name === 'string') this.name = name;
    this.process.send({ type: 'rules' });
    await this.process.receive('ready');
  }

  /** Its moves, the best first. Undefined if it has failed, or the question was overtaken before it had any. */
  suggest(question: Question): Promise<Move[] | undefined> {
    this.question = question;
    return this.inTurn(() => this.ask(question)).finally(() => {
      if (this.question === question) this.question = undefined;
    });
  }

  /** `move` is from its last suggestion. */
  play(move: Move): void {
    if (!this.believed) return;
    this.process.send({ type: 'play', move });
    this.believed = afterMove(this.believed, move);
    this.thinkingSince = performance.now();
  }

  /** Lets it rest until the next question. */
  stop(): void {
    this.question = undefined;
    void this.inTurn(async () => this.forget());
  }

  /** Throws a `Refusal` if it has failed to answer. */
  check(): void {
    if (this.failed) throw this.failed;
  }

  /** Also throws for a bot that has died while it had no question to answer. */
  checkAlive(): void {
    this.check();
    if (this.process.ending && !this.question) throw this.failure(this.process.ending);
  }

  failure(problem: string): Refusal {
    return this.process.failure(problem);
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.process.close();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.exchange.then(work).catch((error) => {
      this.failed ??= error;
      return undefined;
    });
    this.exchange = done;
    return done;
  }

  private async ask(question: Question): Promise<Move[] | undefined> {
    const { thinkMs, timeoutSeconds } = this.settings;
    const stands = (): boolean => this.question === question && question.stands();
    if (!stands()) return undefined;
    this.tell(question.position);
    await this.waitUntil(this.thinkingSince + thinkMs);
    const deadline = performance.now() + Math.min(1000 * timeoutSeconds, question.patienceMs ?? MOST_PATIENCE_MS);
    for (let pause = RETRY_MS.first; stands(); pause = Math.min(2 * pause, RETRY_MS.longest)) {
      this.process.send({ type: 'suggest' });
      const moves = this.readMoves(await this.process.receive('suggestion'));
      if (moves.length > 0 || performance.now() >= deadline) return moves;
      await this.waitUntil(performance.now() + pause);
    }
    return undefined;
  }

  private async waitUntil(moment: number): Promise<void> {
    // A timer may fire a little early.
    while (performance.now() < moment)
      await sleep(Math.ceil(moment - performance.now()), undefined, { signal: this.closing.signal });
  }

  /** Garbage, or any rule that the bot does not know, makes it start again from the real position. */
  private tell(position: Position): void {
    const added = this.believed && newPieces(this.believed, position);
    for (const piece of added ?? []) this.process.send({ type: 'new_piece', piece });
    if (!added) {
      this.forget();
      this.process.send({ type: 'start', ...position });
      this.thinkingSince = performance.now();
    }
    this.believed = position;
  }

  private forget(): void {
    if (this.believed) this.process.send({ type: 'stop' });
    this.believed = undefined;
  }

  private readMoves({ moves }: Record<string, unknown>): Move[] {
    try {
      return check.list(moves, 'moves', MOST_MOVES, checkMove);
    } catch (error) {
      throw this.failure(`sent a suggestion that cannot be read: ${messageOf(error).slice(0, -1)}`);
    }
  }
}
