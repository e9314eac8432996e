import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ShopPiece } from '../../core/api/shop.ts';
import { DEFAULT_RULES } from '../../core/engine/rules.ts';
import { Painter } from '../draw/painter.ts';
import { PiecePicture } from '../draw/piece.tsx';
import { ProfileLink } from './account/profile-link.tsx';

const CELL = 16;

export function PieceCard({ piece, children }: { piece: ShopPiece; children: ComponentChildren }): JSX.Element {
  const { name, shape, color, edgeColor, designer, rotatable } = piece;
  const painter = useMemo(() => new Painter(), []);
  const cells = shape.flatMap((row, top) =>
    [...row].flatMap((mark, x) => (mark === '.' ? [] : { x, y: shape.length - 1 - top, color, edgeColor })),
  );
  const room = { cell: CELL, width: 5 * CELL, height: 5 * CELL };
  return (
    <li class="piece-card">
      <span class="piece-set">
        <PiecePicture piece={{ id: name, rotation: 0, cells }} rules={DEFAULT_RULES} painter={painter} {...room} />
      </span>
      <strong>
        <bdi>{name}</bdi>
      </strong>
      <small class="muted">
        {designer && (
          <>
            by <ProfileLink player={designer} unnamed="a deleted player" />
          </>
        )}
        {!rotatable && (designer ? ' · never turns' : 'Never turns')}
      </small>
      {children}
    </li>
  );
}
