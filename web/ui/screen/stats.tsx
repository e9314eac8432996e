import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { FieldValue } from '../../../core/engine/display.ts';
import type { View } from '../../../core/engine/view.ts';
import type { Ranking } from '../../../core/stack/manifest.ts';
import type { Showable } from '../../game/client.ts';
import { formatFrames, formatNumber, labelOf } from '../format.ts';
import { useEachFrame } from '../game-hooks.ts';
import { element, meterOf } from './element.ts';

const USUAL = ['score', 'level', 'lines', 'pieces', 'frames'];
const LONG = 10;

type Format = (value: number) => string;

function styleOfStat(name: string): [label: string, format: Format] {
  return name === 'frames' ? ['Time', formatFrames] : [labelOf(name), formatNumber];
}

export function formatStat(name: string, value: number): [label: string, value: string] {
  const [label, format] = styleOfStat(name);
  return [label, format(value)];
}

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

function watchStats(root: HTMLElement, ranking?: Ranking): (view: View) => void {
  const names = new Set([...USUAL, ...(ranking?.by ?? []).map(([name]) => name)]);
  const own = [...names].map((name) => [name, ...styleOfStat(name)] as const);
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

/** The usual stats and those that rank the game. A plugin's field replaces a stat with its label. */
export function Stats({ game, ranking }: { game: Showable; ranking?: Ranking }): JSX.Element {
  const root = useRef<HTMLDListElement>(null);
  useEachFrame(game, () => {
    const show = watchStats(root.current as HTMLElement, ranking);
    let shown: View | undefined;
    return () => {
      if (game.view && game.view !== shown) show(game.view);
      shown = game.view;
    };
  }, [ranking]);
  return <dl class="stats" ref={root} />;
}
