// The bot plays a short game, and its fullest moment is kept.
import type { Picture } from '../../core/api/picture.ts';
import { casualBot } from '../../core/bot/casual.ts';
import type { View } from '../../core/engine/view.ts';
import { isExpected, Refusal } from '../../core/errors.ts';
import { Sketcher } from '../../core/match/sketch.ts';
import { streamSeed } from '../../core/random.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import type { Steps } from '../../core/steps.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../package.ts';
import type { Task } from './scheduler.ts';

const MOST = { frames: 900, fuel: 150_000_000, bytes: 24 * 1024, queue: 3, fields: 2 };
const LOOK_EVERY_FRAMES = 15;
/** Of the board's height. A higher stack looks like a game that is being lost. */
const HIGHEST = 0.65;

/** 'refused' if a plugin turns the stack down. */
export type Taken = Picture | 'refused' | null;

function fullnessOf({ cells, rules, piece, layers, marks }: View): number {
  const filled = cells.reduce((count, cell) => count + Number(cell !== 0), 0);
  const isEmpty = filled === 0 && !piece && layers.length + marks.length === 0;
  if (isEmpty) return 0;
  const hasRoom = cells.length <= HIGHEST * rules.height * rules.width;
  return (1 + filled) * (hasRoom ? 1 : 0.25) * (piece ? 1 : 0.5);
}

function pictureOf(session: Session, { ghost, queue, rules, frame, written }: View): Picture | null {
  const board = new Sketcher().change(session, null);
  if (!board) return null;
  const after = rules.fadeAfter;
  const fading = after === null ? undefined : { after, ages: Array.from(written, (at) => frame - at) };
  const whole = {
    board: { ...board, fields: board.fields?.slice(0, MOST.fields) },
    ghost,
    fading,
    queue: queue.slice(0, MOST.queue),
  };
  const plain = { ...whole, board: { ...whole.board, layers: [], marks: [] }, queue: [] };
  return [whole, plain].find((each) => JSON.stringify(each).length <= MOST.bytes) ?? null;
}

export function* takePicture(stack: Stack, task: Pick<Task, 'fuel'>): Steps<Taken> {
  // Mods that look alike still get different games, and an edit that changes no rule changes no picture.
  const seed = streamSeed(0, stack.entries.map(({ plugin }) => plugin.manifest.id).join()) >>> 0;
  let session: Session | undefined;
  try {
    session = new Session(sandbox(), stack, { seed });
    yield;
    const bot = casualBot(session);
    let best = { fullness: 0, picture: null as Picture | null };
    for (let step = 0; !session.result && !bot.isStuck && step < MOST.frames && task.fuel < MOST.fuel; step++) {
      const view = step % LOOK_EVERY_FRAMES === 0 && session.view();
      const fullness = view ? fullnessOf(view) : 0;
      if (view && fullness > 0 && fullness >= best.fullness)
        best = { fullness, picture: pictureOf(session, view) ?? best.picture };
      bot.step();
      yield;
    }
    const isHeavy = task.fuel >= MOST.fuel && session.frame < LOOK_EVERY_FRAMES;
    return session.result?.fault || isHeavy ? null : best.picture;
  } catch (error) {
    if (!isExpected(error)) throw error;
    return error instanceof Refusal && !session ? 'refused' : null;
  } finally {
    session?.close();
  }
}
