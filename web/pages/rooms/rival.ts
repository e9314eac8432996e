// The parts of another player's board that change with each sketch.
import { type Sketch, viewOfSketch } from '../../../core/match/sketch.ts';
import { BoardPicture } from '../../draw/board.ts';
import { type Room, rowsToShow } from '../../draw/layout.ts';
import type { Skin } from '../../draw/skin.ts';
import { countOf } from '../../ui/parts.tsx';
import { meterOf } from '../../ui/screen/element.ts';

interface Parts {
  canvas: HTMLCanvasElement;
  meters: HTMLElement;
  lines: HTMLElement;
}

export class Rival {
  private readonly picture: BoardPicture;
  private shown: Sketch | undefined;

  constructor(
    private readonly parts: Parts,
    skin: Skin,
    room: Room,
  ) {
    this.picture = new BoardPicture(parts.canvas, skin, room);
  }

  /** False if there was nothing to do. */
  show(sketch: Sketch | undefined): boolean {
    const { shown, parts } = this;
    if (!sketch || sketch === shown) return false;
    this.shown = sketch;
    const view = viewOfSketch(sketch);
    this.picture.show(view, rowsToShow({ rules: view.rules, piece: null }));
    if (sketch.lines !== shown?.lines || sketch.caption !== shown.caption)
      parts.lines.textContent = sketch.caption ?? countOf(sketch.lines, 'line');
    if (sketch.fields !== shown?.fields) {
      const meters = sketch.fields.flatMap(([label, value]) =>
        typeof value === 'object' ? meterOf(label, value) : [],
      );
      parts.meters.replaceChildren(...meters);
    }
    return true;
  }
}
