import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ShopPiece } from '../../core/api/shop.ts';
import { DEFAULT_RULES } from '../../core/engine/rules.ts';
import { type Looks, PiecePicture } from '../draw/piece.tsx';
import { Skin } from '../draw/skin.ts';
import { Name } from './parts.tsx';

const CELL = 16;
const LOOKS: Looks = DEFAULT_RULES;

export function PieceCard({ piece, children }: { piece: ShopPiece; children: ComponentChildren }): JSX.Element {
  const { name, shape, color, edgeColor, designer, rotatable } = piece;
  const skin = useMemo(() => new Skin(), []);
  const cells = shape.flatMap((row, top) =>
    [...row].flatMap((mark, x) => (mark === '.' ? [] : { x, y: shape.length - 1 - top, color, edgeColor })),
  );
  const room = { cell: CELL, width: 5 * CELL, height: 5 * CELL };
  return (
    <li class="piece-card">
      <span class="piece-set">
        <PiecePicture piece={{ id: name, rotation: 0, cells }} rules={LOOKS} skin={skin} {...room} />
      </span>
      <strong>
        <bdi>{name}</bdi>
      </strong>
      <small class="muted">
        {designer ? (
          <>
            by <Name player={designer} />
          </>
        ) : (
          'Catalogue'
        )}
        {!rotatable && ' · never turns'}
      </small>
      {children}
    </li>
  );
}
