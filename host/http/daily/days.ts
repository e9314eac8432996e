// Today's challenge, drawn when it is first asked for. Each process may draw one, and the database keeps the first.
import { randomInt } from 'node:crypto';
import { isExpected, messageOf } from '../../../core/errors.ts';
import { unpin } from '../../../core/match/stacks.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { StoredBoard } from '../../store/boards.ts';
import type { StoredDay } from '../../store/dailies.ts';
import { dateOf } from '../../store/periods.ts';
import type { Payer } from '../../workers/shares.ts';
import type { Threads } from '../../workers/threads.ts';
import { namedBoard } from '../boards.ts';
import type { Site } from '../site.ts';
import { type Candidate, listedCandidates, mixedCandidates } from './candidates.ts';

const PAYER: Payer = { address: 'daily', person: 'daily' };
/** After a draw that found nothing. A change of the plugins ends the wait. */
const AGAIN_AFTER_MS = 600_000;

type Parts = Pick<Site, 'settings' | 'log' | 'now' | 'store' | 'library' | 'ledger' | 'measures'> & {
  threads: Threads;
};

export class Days {
  private readonly drawing = new Map<string, Promise<StoredDay | undefined>>();
  private fruitless: { revision: string; at: number } | undefined;

  constructor(private readonly parts: Parts) {}

  /** Undefined if there is no game to be had. */
  async today(): Promise<StoredDay | undefined> {
    const { store, now } = this.parts;
    const date = dateOf(now());
    const day = (await store.dailies.find(date)) ?? (await this.drawOnce(date));
    return dateOf(now()) === date ? day : this.today();
  }

  private drawOnce(date: string): Promise<StoredDay | undefined> {
    const drawing = this.drawing.get(date) ?? this.draw(date).finally(() => this.drawing.delete(date));
    this.drawing.set(date, drawing);
    return drawing;
  }

  private async draw(date: string): Promise<StoredDay | undefined> {
    const { settings, store, library, log, now } = this.parts;
    const { revision } = library.known;
    if (this.fruitless?.revision === revision && now() < this.fruitless.at + AGAIN_AFTER_MS) return undefined;
    const seed = randomInt(2 ** 32);
    const [last] = await store.dailies.before(date, 1);
    const candidates = settings.daily
      ? listedCandidates(settings.daily, date)
      : mixedCandidates([...library.own.values()].map(({ manifest }) => manifest));
    for (const candidate of candidates) {
      const found = await store.dailies.find(date);
      if (found) return found;
      try {
        const board = await (settings.daily ? namedBoard(this.parts, candidate.variant) : this.tryOut(candidate, seed));
        if (!board || (!settings.daily && board.hash === last?.board)) continue;
        await this.parts.measures.admitRuns(board, PAYER);
        return await store.dailies.fix(date, board, seed);
      } catch (error) {
        if (!isExpected(error)) throw error;
        const about = { variant: candidate.variant, reason: messageOf(error) };
        if (settings.daily) log.warn(about, 'A variant of --daily cannot be ranked, and is passed over.');
      }
    }
    this.fruitless = { revision, at: now() };
    log.warn('There is no game for the daily challenge.');
    return undefined;
  }

  private async load(board: StoredBoard): Promise<Stack> {
    return unpin(board, await this.parts.library.load(board.plugins.map(({ hash }) => hash)));
  }

  /** Undefined if the bot does not find it playable. */
  private async tryOut({ variant, plain }: Candidate, seed: number): Promise<StoredBoard | undefined> {
    const { threads, ledger } = this.parts;
    const board = await namedBoard(this.parts, variant);
    const plainBoard = plain ? await namedBoard(this.parts, plain) : undefined;
    const trial = { stack: await this.load(board), seed, plain: plainBoard && (await this.load(plainBoard)) };
    const finding = await threads.run('tryChallenge', trial, { payer: PAYER, onCosts: ledger.for('checks') });
    return { playable: board, plain: plainBoard, unplayable: undefined }[finding];
  }
}
