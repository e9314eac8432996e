// What a page of a board says of the carrying.
import type { BoardPage, Row, Successor } from '../../../core/api/scores.ts';
import type { StoredBoard, StoredScore } from '../../store/boards.ts';
import type { Site } from '../site.ts';
import { fatesOf } from './step.ts';

/** `page`, whose rows show `scores`, with what is on its way to the board or from it. */
export async function withCarrying(
  { store, carrier }: Site,
  source: StoredBoard,
  scores: StoredScore[],
  page: BoardPage,
): Promise<BoardPage> {
  const { boards, reason } = await carrier.successorsOf(source);
  if (boards[0]?.hash === source.hash) {
    const waiting = await store.carries.waitingFor(source.hash);
    return waiting === null ? page : { ...page, arriving: waiting };
  }
  if (reason) return { ...page, successors: [], stranded: reason };
  const successors: Successor[] = [];
  for (const { hash, variant } of boards) {
    const carry = await store.carries.find({ source: source.hash, target: hash });
    const { total = scores.length, carried = 0, stayed = 0 } = carry ?? {};
    successors.push({ hash, variant, total, carried, stayed, done: carry ? carry.place === null : total === 0 });
  }
  const fates = await fatesOf(store, { source, target: boards[0] }, scores);
  const rows = page.rows.map((row, index): Row => {
    const fate = fates[index];
    return typeof fate === 'object' ? { ...row, stayed: fate } : row;
  });
  return { ...page, rows, successors };
}
