// Tells whether the answer to a question depends on where the piece is. If it does not, a bot's
// search need not ask again at every other place.
import type { Events, Piece } from '../../plugin-api.ts';
import { Word } from '../layout.ts';
import { words } from './host.ts';

function watchPlace(piece: Piece): void {
  for (const name of ['x', 'y'] as const) {
    let value = piece[name];
    Object.defineProperty(piece, name, {
      get() {
        words[Word.sawPlace] = 1;
        return value;
      },
      set(given) {
        words[Word.sawPlace] = 1;
        value = given;
      },
    });
  }
}

/** Returns a `commit` whose own reading of the piece does not count. */
export function watch(event: Events['rotate'], commit: (event: Events['rotate']) => void): typeof commit {
  const { piece } = event;
  watchPlace(event.from);
  watchPlace(piece);
  words[Word.sawPlace] = 0;
  return () => {
    const saw = event.piece === piece ? words[Word.sawPlace] : 1;
    commit(event);
    words[Word.sawPlace] = saw;
  };
}
