// The `score` event. More plugins hear it than any other, so a plugin's turn costs little where it changes nothing.
import * as check from '../../check.ts';
import { SPINS } from '../../engine/plugins.ts';
import { REMOVED_STRIDE } from '../../engine/removal.ts';
import { LIMITS } from '../../limits.ts';
import type { Events } from '../../plugin-api.ts';
import { Hook, KNOWN_LABELS, Real, Word } from '../layout.ts';
import { cellFrom, width } from './board.ts';
import { lengthOf, listeners, lockedPiece, readRows } from './events.ts';
import { ask, freeze, numbers, words } from './host.ts';
import { readPiece } from './pieces.ts';
import { dispatch, readOnly } from './running.ts';

const NONE = freeze([]);

const refuseRemoved = (): never => readOnly('event.removed');

/** Few plugins read `removed`, so its objects are made only for one that does. */
function addRemoved(event: Events['score']): void {
  const packed = words.slice(Word.list, Word.list + words[Word.listCount]);
  const columns = width;
  let removed: Events['score']['removed'] | undefined;
  const get = (): typeof removed => {
    removed ??= Array.from({ length: packed.length / REMOVED_STRIDE }, (_, n) => {
      const at = n * REMOVED_STRIDE;
      return {
        ...cellFrom(packed[at + 1], packed[at + 2]),
        x: packed[at] % columns,
        y: Math.floor(packed[at] / columns),
      };
    });
    return removed;
  };
  Object.defineProperty(event, 'removed', { get, set: refuseRemoved });
}

const labelNumbers = new Map<string, number>();

function labelNumber(label: string): number {
  const number = labelNumbers.size;
  ask('label', number, label);
  labelNumbers.set(label, number);
  return number;
}

/** The event as it was last checked. */
let checkedPoints = 0;
let checkedLabels: string[] = [];
let labelCount = 0;

function commitLabels(labels: string[]): void {
  checkedLabels = labels;
  labelCount = lengthOf(labels, 'event.labels', LIMITS.labels);
  for (let i = 0; i < labelCount; i++) words[Word.list + i] = labelNumbers.get(labels[i]) ?? labelNumber(labels[i]);
}

function commit(event: Events['score']): void {
  const points = event.points;
  const labels = event.labels;
  if (points !== checkedPoints) {
    const isSmall = typeof points === 'number' && (points | 0) === points;
    checkedPoints = isSmall ? points : check.whole(points, 'event.points', -LIMITS.points, LIMITS.points);
  }
  // A label that was there already may have been replaced.
  if (labels !== checkedLabels || labelCount !== 0 || labels.length !== 0) commitLabels(labels);
}

export function score(): void {
  const event: Events['score'] = {
    piece: words[Word.from] < 0 ? null : words[Word.heardLock] ? lockedPiece : readPiece(Word.from),
    spin: SPINS[words[Word.spin]],
    chain: words[Word.chain],
    rows: words[Word.rowCount] === 0 ? NONE : readRows(),
    removed: NONE,
    boardEmpty: words[Word.boardEmpty] === 1,
    softDrop: words[Word.softDrop],
    hardDrop: words[Word.hardDrop],
    points: 0,
    labels: [],
  };
  if (words[Word.listCount] > 0) addRemoved(event);
  if (labelNumbers.size > KNOWN_LABELS) labelNumbers.clear();
  checkedPoints = labelCount = 0;
  checkedLabels = event.labels;
  dispatch(listeners[Hook.score], 'score', event, commit);
  numbers[Real.points] = checkedPoints;
  words[Word.listCount] = labelCount;
}
