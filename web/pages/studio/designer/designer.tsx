// Draws a set of pieces, with no code.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Design } from '../../../../core/api/shop.ts';
import { addressOf } from '../../../ui/address.ts';
import { download } from '../../../ui/download.ts';
import type { DraftContent } from '../drafts.ts';
import { fromText } from '../starts.ts';
import type { StudioStorage } from '../storage.ts';
import {
  checkSet,
  firstSet,
  isBlank,
  MOST_PIECES,
  newDesign,
  type PieceSet,
  pluginOf,
  SET_KEY,
  variantOf,
} from './designs.ts';
import { PieceForm } from './piece-form.tsx';
import { Thumbnail } from './turns.tsx';

const STROKE_PAUSE_MS = 150;

interface Props {
  storage: StudioStorage;
  /** Ids that an exported plugin must not take. */
  taken: readonly string[];
  /** Hears the variant that plays the set, whenever it changes. `signal` ends with the next change. */
  onPlay(variant: string, signal: AbortSignal): unknown;
  onOpenAsCode(content: DraftContent): void;
}

function useStoredSet(storage: StudioStorage): [PieceSet, (change: (set: PieceSet) => PieceSet) => void] {
  const read = (): PieceSet => storage.read(SET_KEY, 'Your saved pieces', checkSet) ?? firstSet();
  const [set, setSet] = useState(read);
  useEffect(() => storage.watch(SET_KEY, () => setSet(read())), []);
  const update = (change: (set: PieceSet) => PieceSet): void =>
    setSet((now) => {
      const next = change(now);
      storage.write(SET_KEY, next);
      return next;
    });
  return [set, update];
}

export function Designer({ storage, taken, onPlay, onOpenAsCode }: Props): JSX.Element {
  const [set, update] = useStoredSet(storage);
  const [chosen, choose] = useState(0);
  const [removed, setRemoved] = useState<Design[]>([]);
  const { pieces } = set;
  const index = Math.min(chosen, pieces.length - 1);
  const design = pieces[index];
  const variant = variantOf(set);
  useEffect(() => {
    const controller = new AbortController();
    const timer = setTimeout(() => onPlay(variant, controller.signal), STROKE_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [variant]);

  const setPieces = (change: (all: Design[]) => Design[]): void =>
    update((now) => ({ ...now, pieces: change(now.pieces) }));
  const add = (piece: Design): void => {
    setPieces((all) => [...all, piece]);
    choose(pieces.length);
    setRemoved(removed.filter((each) => each !== piece));
  };
  const remove = (): void => {
    setPieces((all) => all.toSpliced(index, 1));
    setRemoved([design, ...removed]);
  };
  const { id, text } = pluginOf(set, taken);
  const full = pieces.length >= MOST_PIECES;
  const empty = pieces.every(isBlank);
  return (
    <div class="designer">
      <div class="row design-set">
        {pieces.map((piece, i) => (
          <button type="button" class="thumbnail" key={i} aria-pressed={i === index} onClick={() => choose(i)}>
            <Thumbnail design={piece} />
          </button>
        ))}
        <button type="button" disabled={full} onClick={() => add(newDesign(pieces))}>
          Add a piece
        </button>
        {removed.length > 0 && (
          <button type="button" disabled={full} onClick={() => add(removed[0])}>
            Bring back {removed[0].name}
          </button>
        )}
      </div>
      <PieceForm design={design} onChange={(change) => setPieces((all) => all.with(index, change(all[index])))}>
        <button type="button" disabled={full} onClick={() => add({ ...design, name: newDesign(pieces).name })}>
          Duplicate
        </button>
        <button type="button" disabled={pieces.length === 1} onClick={remove}>
          Remove
        </button>
      </PieceForm>
      <div class="row design-export">
        <label>
          Set{' '}
          <input
            type="text"
            maxLength={60}
            value={set.name}
            onInput={({ currentTarget: { value } }) => update((now) => ({ ...now, name: value }))}
          />
        </label>
        <button type="button" disabled={empty} onClick={() => onOpenAsCode(fromText(id, text))}>
          Open as code
        </button>
        <button type="button" disabled={empty} onClick={() => download(`${id}.ts`, text)}>
          Download plugin
        </button>
        {!empty && (
          <a class="button" href={addressOf({ v: variant })}>
            Play full size
          </a>
        )}
      </div>
    </div>
  );
}
