import { expect, test, vi } from 'vitest';
import { Layout } from '../../web/draw/layout.ts';
import { toScreen } from '../../web/draw/turn.ts';

vi.stubGlobal('devicePixelRatio', 1.5);

test.for(['down', 'right', 'up', 'left'])('where pieces fall %s, a cell is found where it is drawn', (fallsTowards) => {
  const layout = new Layout({ width: 4, height: 5, fallsTowards }, 7, { width: 100, height: 100 });
  const { size } = layout;
  expect(size).toBe(21);
  const box = { left: 10, top: 20, width: layout.width / 1.5, height: layout.height / 1.5 };
  for (let y = 0; y < 7; y++) {
    for (let x = 0; x < 4; x++) {
      const [left, top] = toScreen(fallsTowards, 4, 7, x, y).map((place) => place * size);
      expect([layout.left(x, y), layout.top(x, y)]).toEqual([left, top]);
      expect(layout.rectOf(x, y, 1, 1)).toEqual([left, top, size, size]);
      const pointer = { clientX: 11 + left / 1.5, clientY: 21 + top / 1.5 };
      expect(layout.cellAt({ getBoundingClientRect: () => box }, pointer)).toEqual([x, y]);
    }
  }
});
