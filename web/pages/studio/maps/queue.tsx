// The pieces of a map, tapped in or typed.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../../core/errors.ts';
import type { DealtPiece } from '../../../../core/plugin-api.ts';
import type { Painter } from '../../../draw/painter.ts';
import { readPainted, readPieces, writePiece } from '../../../game/queue-text.ts';
import { Mistake } from '../../../ui/parts.tsx';
import { PLAIN_TEXT, QueueButtons } from '../../../ui/practice/queue.tsx';
import type { BaseGame } from './game.ts';
import { MOST_PIECES, type Puzzle } from './map.ts';

function read(text: string, { pieces, colours }: BaseGame): DealtPiece[] {
  const sizes = new Map(pieces.map(({ id, cells }) => [id, cells.length]));
  return colours.length > 0
    ? readPainted(text, sizes, colours)
    : readPieces(text, [...sizes.keys()]).map((id) => ({ id }));
}

function write(dealt: readonly DealtPiece[], { pieces, colours }: BaseGame): string {
  const numberOf = (cell: { color?: string } | null): number =>
    colours.findIndex(({ color }) => color === cell?.color) + 1;
  const word = ({ id, paint }: DealtPiece): string => {
    if (!paint || colours.length === 0) return writePiece(id);
    return (pieces.length > 1 ? `${writePiece(id)}:` : '') + paint.map(numberOf).join('');
  };
  return dealt.map(word).join(' ');
}

/** Text that stands for some pieces. What is typed stays, with the reason, until it is whole pieces. */
function usePieceText(
  dealt: readonly DealtPiece[],
  game: BaseGame,
  most: number,
  onChange: (dealt: DealtPiece[]) => void,
) {
  const saved = write(dealt, game);
  const [typed, setTyped] = useState<{ text: string; means: string; problem?: string }>();
  const current = typed?.means === saved ? typed : undefined;
  useEffect(() => setTyped(undefined), [game]);
  const type = (text: string, tidy = false): void => {
    try {
      const pieces = read(text, game);
      if (pieces.length > most)
        throw new Error(most === 1 ? 'Only one piece can be held.' : `A map has at most ${most} pieces.`);
      onChange(pieces);
      setTyped(tidy ? undefined : { text, means: write(pieces, game) });
    } catch (error) {
      // A piece whose colours are being tapped in is no mistake.
      const isUnfinished = tidy && game.colours.length > 0;
      setTyped({ text, means: saved, problem: isUnfinished ? '' : messageOf(error) });
    }
  };
  return { text: current?.text ?? saved, problem: current?.problem, type };
}

interface Props {
  puzzle: Puzzle;
  game: BaseGame;
  painter: Painter;
  onChange(fields: Partial<Puzzle>): void;
}

export function MapQueue({ puzzle, game, painter, onChange }: Props): JSX.Element {
  const { pieces, colours, view } = game;
  const queue = usePieceText(puzzle.queue, game, MOST_PIECES, (queue) => onChange({ queue }));
  const held = usePieceText(puzzle.held ? [puzzle.held] : [], game, 1, ([held = null]) => onChange({ held }));
  const add = (extend: (before: string) => string): void => {
    // The first colour of a piece begins a word.
    const isWhole = colours.length > 0 && queue.problem === undefined && queue.text !== '';
    queue.type(extend(isWhole ? `${queue.text} ` : queue.text), true);
  };
  const takeLast = (): void =>
    queue.problem !== undefined
      ? queue.type(queue.text.replace(/\S*\s*$/, ''), true)
      : onChange({ queue: puzzle.queue.slice(0, -1) });
  return (
    <>
      <QueueButtons {...{ pieces, colours, painter }} rules={view.rules} onAdd={add}>
        <button type="button" aria-label="Remove the last piece" title="Remove the last piece" onClick={takeLast}>
          ←
        </button>
      </QueueButtons>
      <div class="line">
        <label class="long">
          {colours.length > 0 ? 'Colours' : 'Pieces'}, in order
          <input {...PLAIN_TEXT} value={queue.text} onInput={(event) => queue.type(event.currentTarget.value)} />
        </label>
        {view.rules.hold && (
          <label>
            Held <input {...PLAIN_TEXT} value={held.text} onInput={(event) => held.type(event.currentTarget.value)} />
          </label>
        )}
      </div>
      <Mistake text={queue.problem || held.problem} />
      <label>
        <input type="checkbox" checked={puzzle.endless} onChange={() => onChange({ endless: !puzzle.endless })} /> Then
        the game deals more
      </label>
    </>
  );
}
