import type { Design } from '../../core/api/shop.ts';

function starter(name: string, rows: string, color: string, edgeColor: string, more: Partial<Design> = {}): Design {
  return { name, shape: rows.split(' '), color, edgeColor, pivot: [2, 2], rotatable: true, ...more };
}

/** What the shop sells before anyone has designed a piece. A name is a piece's id, so none is ever changed. */
export const STARTER_PIECES: readonly Design[] = [
  starter('Seed', '..... ..... ..#.. ..... .....', '#f5e08a', '#b89a30', { rotatable: false }),
  starter('Twig', '..... ..... ..##. ..... .....', '#d9b38c', '#94683c'),
  starter('Sparks', '..... .#... ..#.. ..... .....', '#ffc98a', '#d0802a'),
  starter('Rod', '..... ..... .###. ..... .....', '#9fe0dc', '#3f9c98'),
  starter('Nook', '..... .#... .##.. ..... .....', '#b4e08e', '#5f9a3c', { pivot: [1.5, 2.5] }),
  starter('Tile', '..... .##.. .##.. ..... .....', '#f2c6a0', '#b8804a', { rotatable: false }),
  starter('Boot', '..... ...#. .###. ..... .....', '#f29a7a', '#b85c3e'),
  starter('Hook', '..... .#... .###. ..... .....', '#9db4f5', '#5068c0'),
  starter('Step', '..... ..##. .##.. ..... .....', '#8fdcb0', '#3f9a6a'),
  starter('Podium', '..... ..#.. .###. ..... .....', '#c3a1f2', '#7d55c4'),
  starter('Plank', '..... ..... .#### ..... .....', '#86d4f0', '#3a8fb8', { pivot: [2.5, 1.5] }),
  starter('Mitten', '..... .##.. .###. ..... .....', '#f59cc0', '#c04f84'),
  starter('Star', '..... ..#.. .###. ..#.. .....', '#f7d774', '#c99a2e', { rotatable: false }),
  starter('Stairs', '..... .#... .##.. ..##. .....', '#d0a8e8', '#8c58b0'),
  starter('Slab', '..... .###. .###. ..... .....', '#b8c2cc', '#6c7a88'),
  starter('Ring', '..... .###. .#.#. .###. .....', '#f08a8a', '#b84444', { rotatable: false }),
];
