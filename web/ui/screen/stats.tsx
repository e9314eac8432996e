import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { FieldValue } from '../../../core/engine/display.ts';
import type { View } from '../../../core/engine/view.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { formatNumber, formatStat, labelOfStat, statStylesOf, visibleStats } from '../../../core/stack/stats.ts';
import type { Showable } from '../../game/client.ts';
import { useEachFrame } from '../game-hooks.ts';
import { element, meterOf } from './element.ts';

const USUAL = ['score', 'level', 'lines', 'pieces', 'frames'];
const LONG = 10;

type Format = (value: number) => string;

/** One label and its value. */
class Line {
  readonly root: HTMLElement;
  private readonly value = element('dd');
  private readonly text = new Text();
  private shown: FieldValue | undefined;

  constructor(private readonly label: string) {
    this.root = element('div', '', element('dt', 'caption', label), this.value);
  }

  show(value: FieldValue, format: Format): void {
    if (value === this.shown) return;
    const text = typeof value === 'string' ? value : format(typeof value === 'number' ? value : value.value);
    const style = typeof value === 'object' ? 'measured' : text.length > LONG ? 'long' : '';
    if (typeof value === 'object') {
      const meter = meterOf(this.label, value);
      this.value.replaceChildren(this.text, element('small', '', ` / ${formatNumber(value.max)}`), meter);
    } else if (this.shown === undefined || typeof this.shown === 'object') {
      this.value.replaceChildren(this.text);
    }
    if (this.value.className !== style) this.value.className = style;
    this.text.data = text;
    this.shown = value;
  }
}

function watchStats(root: HTMLElement, stack?: Stack): (view: View) => void {
  const styles = stack ? statStylesOf(stack) : {};
  const names = [...USUAL, ...(stack?.ranking.by ?? []).map(([name]) => name), ...Object.keys(styles)];
  const own = visibleStats(names, styles).map(
    (name) => [name, labelOfStat(name, styles), (value: number) => formatStat(name, value, styles)] as const,
  );
  let lines = new Map<string, Line>();
  root.replaceChildren();
  return ({ stats, fields }) => {
    const values = new Map<string, [FieldValue, Format]>();
    for (const [name, label, format] of own) if (Object.hasOwn(stats, name)) values.set(label, [stats[name], format]);
    for (const [label, value] of fields) values.set(label, [value, formatNumber]);
    const labels = [...values.keys()];
    if (labels.length !== lines.size || [...lines.keys()].some((label, index) => label !== labels[index])) {
      lines = new Map(labels.map((label) => [label, new Line(label)]));
      root.replaceChildren(...[...lines.values()].map((line) => line.root));
    }
    for (const [label, [value, format]] of values) lines.get(label)?.show(value, format);
  };
}

/** The usual stats, those that rank the game and those that plugins declare. A plugin's field replaces a stat with its label. */
export function Stats({ game, stack }: { game: Showable; stack?: Stack }): JSX.Element {
  const root = useRef<HTMLDListElement>(null);
  useEachFrame(game, () => {
    const show = watchStats(root.current as HTMLElement, stack);
    let shown: View | undefined;
    return () => {
      if (game.view && game.view !== shown) show(game.view);
      shown = game.view;
    };
  }, [stack]);
  return <dl class="stats" ref={root} />;
}
