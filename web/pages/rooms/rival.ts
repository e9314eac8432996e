// The parts of another player's board that change with each sketch.
import type { View } from '../../../core/engine/view.ts';
import type { Field } from '../../../core/match/protocol.ts';
import { type Sketch, viewOfSketch } from '../../../core/match/sketch.ts';
import { formatNumber } from '../../../core/stack/stats.ts';
import { BoardPicture } from '../../draw/board.ts';
import { type Room, rowsToShow } from '../../draw/layout.ts';
import type { Painter } from '../../draw/painter.ts';
import { countOf } from '../../ui/parts.tsx';
import { element, meterOf } from '../../ui/screen/element.ts';

interface Parts {
  canvas: HTMLCanvasElement;
  meters: HTMLElement;
  lines: HTMLElement;
  facts: HTMLElement;
}

function factOf([label, value]: Field): HTMLElement {
  const shown =
    typeof value === 'object' ? meterOf(label, value) : typeof value === 'number' ? formatNumber(value) : value;
  return element('div', '', element('dt', '', label), element('dd', '', shown));
}

export class Rival {
  private readonly picture: BoardPicture;
  private shown: Sketch | undefined;
  private view: View | undefined;
  /** As JSON. */
  private facts = '';

  /** `factsOf` gives the labelled values for which there is room. */
  constructor(
    private readonly parts: Parts,
    painter: Painter,
    room: Room,
    private readonly factsOf: (sketch: Sketch) => Field[],
  ) {
    this.picture = new BoardPicture(parts.canvas, painter, room);
  }

  /** False if there was nothing to do. */
  show(sketch = this.shown): boolean {
    const { shown, parts } = this;
    if (!sketch || (sketch === shown && !this.picture.isStale)) return false;
    const view = (sketch === shown && this.view) || viewOfSketch(sketch);
    this.shown = sketch;
    this.view = view;
    this.picture.show(view, rowsToShow({ rules: view.rules, piece: null }));
    if (sketch.lines !== shown?.lines || sketch.caption !== shown.caption)
      parts.lines.textContent = sketch.caption ?? countOf(sketch.lines, 'line');
    if (sketch.fields !== shown?.fields) {
      const meters = sketch.fields.flatMap(([label, value]) =>
        typeof value === 'object' ? meterOf(label, value) : [],
      );
      parts.meters.replaceChildren(...meters);
    }
    const facts = this.factsOf(sketch);
    const json = JSON.stringify(facts);
    if (json !== this.facts) parts.facts.replaceChildren(...facts.map(factOf));
    this.facts = json;
    return true;
  }
}
