// The piece shop.
import type { PieceDefinition } from '../plugin-api.ts';
import type { Player } from './site.ts';

export interface Design {
  name: string;
  /** Five rows of five, "#" or ".". */
  shape: string[];
  /** Such as "#e8543f". */
  color: string;
  edgeColor: string;
  /** From the bottom left, both whole or both halves. */
  pivot: [x: number, y: number];
  rotatable: boolean;
}

export interface DesignRequest extends Design {
  /** Whether other players may buy it. The default is true. */
  forSale?: boolean;
}

export interface ShopPiece extends Design {
  id: string;
  /** null in the starter catalogue. */
  designer: Player | null;
  price: number;
}

export interface ShopPage {
  /** The starter catalogue, then players' designs, newest first. */
  pieces: (ShopPiece & { owned: boolean })[];
  next: string | null;
}

export interface Collection {
  coins: number;
  pieces: (ShopPiece & { inSet: boolean })[];
  /** The pieces that are in the set, as the `pieces` option of `workshop` takes them. */
  set: PieceDefinition[];
  /** The variant that plays the set: plain `workshop` while it is empty. */
  variant: string;
}
