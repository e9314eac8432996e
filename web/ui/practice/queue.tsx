import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PieceView, View } from '../../../core/engine/view.ts';
import type { Cell, Rules } from '../../../core/plugin-api.ts';
import type { Painter } from '../../draw/painter.ts';
import { PiecePicture } from '../../draw/piece.tsx';
import { writePiece } from '../../game/queue-text.ts';
import { useLoaded } from '../loading.ts';
import { useAttempt } from './attempt.tsx';
import type { PracticeClient } from './client.ts';

const MOST_BUTTONS = 48;

export const PLAIN_TEXT = { type: 'text', autocomplete: 'off', autocapitalize: 'off', spellcheck: false } as const;

interface ButtonsProps {
  pieces: readonly PieceView[];
  colours: readonly Partial<Cell>[];
  rules: Rules;
  painter: Painter;
  /** Hears how to extend a queue's text. */
  onAdd(extend: (before: string) => string): void;
  children?: ComponentChildren;
}

/** A button for each piece and each colour, which types its name. */
export function QueueButtons({ pieces, colours, rules, painter, onAdd, children }: ButtonsProps): JSX.Element {
  const painted = colours.length > 0;
  const shapes = painted && pieces.length === 1 ? [] : pieces.slice(0, MOST_BUTTONS);
  return (
    <div class="swatches" data-rapid>
      {shapes.map((piece) => (
        <button
          type="button"
          key={piece.id}
          aria-label={`Add ${piece.id}`}
          title={`Add ${piece.id}`}
          onClick={() => onAdd((before) => `${before} ${writePiece(piece.id)}${painted ? ':' : ''}`.trim())}
        >
          <PiecePicture piece={piece} rules={rules} painter={painter} cell={7} width={26} height={26} />
        </button>
      ))}
      {colours.map((cell, i) => (
        <button
          type="button"
          key={i}
          class="numbered"
          aria-label={`Add colour ${i + 1} ${cell.glyph ?? ''}`.trim()}
          onClick={() => onAdd((before) => `${before}${i + 1}`)}
        >
          <PiecePicture
            piece={{ id: '', rotation: 0, cells: [{ ...pieces[0].cells[0], ...cell, x: 0, y: 0 }] }}
            {...{ rules, painter, cell: 22, width: 22, height: 22 }}
          />
          {i + 1}
        </button>
      ))}
      {children}
    </div>
  );
}

interface Props {
  client: PracticeClient;
  view: View;
  painter: Painter;
  onDone(): void;
}

export function QueueEditor({ client, view, painter, onDone }: Props): JSX.Element {
  const [queue, setQueue] = useState('');
  /** Until it is typed in, the field follows the game. */
  const [typedHeld, setHeld] = useState<string>();
  const [attempt, problem] = useAttempt();
  const colours = useLoaded(() => client.colours(), []).value ?? [];
  const painted = colours.length > 0;
  const held = typedHeld ?? (view.held && !painted ? writePiece(view.held.id) : '');
  const submit = (event: Event): void => {
    event.preventDefault();
    attempt(
      client.setQueue(queue, typedHeld, colours).then(() => {
        setHeld(undefined);
        onDone();
      }),
    );
  };
  return (
    <>
      <QueueButtons pieces={client.pieces} rules={view.rules} {...{ colours, painter }} onAdd={setQueue} />
      <form class="line" onSubmit={submit}>
        <label class="long">
          {painted ? 'Colours' : 'Pieces'}, from this one on
          <input {...PLAIN_TEXT} value={queue} onInput={(event) => setQueue(event.currentTarget.value)} />
        </label>
        {view.rules.hold && (
          <label>
            Held <input {...PLAIN_TEXT} value={held} onInput={(event) => setHeld(event.currentTarget.value)} />
          </label>
        )}
        <button type="submit">Set</button>
      </form>
      {problem}
    </>
  );
}
