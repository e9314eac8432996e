// Small games that draw, and reading what is on a canvas.
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { pluginText } from '../support/files.ts';

export const BOARD = '.well canvas';

/** Red, green, blue and alpha at each point, in cells from the bottom left of a canvas that is `columns` across. */
export function pixelsAt(page: Page, selector: string, columns: number, points: number[][]): Promise<number[][]> {
  return page.locator(selector).evaluate(
    (canvas: HTMLCanvasElement, { columns, points }) => {
      const size = canvas.width / columns;
      const context = canvas.getContext('2d');
      return points.map(([x, y]) => [...context.getImageData(x * size, canvas.height - y * size, 1, 1).data]);
    },
    { columns, points },
  );
}

const NAMES = ['dark', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];

/** The nearest of eight colours. */
export async function colorsAt(page: Page, selector: string, columns: number, points: number[][]): Promise<string[]> {
  const pixels = await pixelsAt(page, selector, columns, points);
  return pixels.map(([red, green, blue]) => NAMES[+(red > 127) + 2 * +(green > 127) + 4 * +(blue > 127)]);
}

/** The text of a game of red single cells on a board of 8 by 8. Each press of B runs the next of `steps`. */
export function sceneText(id: string, steps: string[], fields = '', top = ''): string {
  return pluginText(
    id,
    `playable: true,
    rules: { width: 8, height: 8, hiddenRows: 2, gravity: 0, previews: 1 },
    pieces: [{ id: 'dot', shape: ['#'], color: '#ff0000' }],
    actions: { next: { label: 'Next', key: 'KeyB' } },
    ready(_, game) { steps[0](game); },
    input({ action, down }, game) { if (action === 'next' && down) steps[++step]?.(game); }, ${fields}`,
    `${top} let step = 0; const steps = [${steps.map((step) => `(game) => { ${step} }`)}];`,
  );
}

/** Waits until the board of a scene has these colours at these points. */
export function boardShows(page: Page, colors: [x: number, y: number, name: string][]): Promise<void> {
  return expect.poll(() => colorsAt(page, BOARD, 8, colors as never)).toEqual(colors.map(([, , name]) => name));
}
