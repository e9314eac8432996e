import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { FieldValue } from '../../../core/engine/display.ts';
import type { View } from '../../../core/engine/view.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { formatNumber, formatStat, labelOfStat, statStylesOf, visibleStats } from '../../../core/stack/stats.ts';
import type { Showable } from '../../game/client.ts';
import { afterClears, useEachFrame } from '../game-hooks.ts';
import { element, meterOf } from './element.ts';

const USUAL = ['score', 'level', 'lines', 'pieces', 'frames'];
/** From these lengths on, a value is set smaller. Words take more room than digits. */
const LONG = { number: 11, words: 8 };
/** As in the style sheet: the pixels that a row of lines is given, and the share of the stage that they may spill into. */
const ROW_HEIGHT = 56;
const MOST_SPILL = 0.35;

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
    const isLong = text.length >= (/\p{L}/u.test(text) ? LONG.words : LONG.number);
    const style = typeof value === 'object' ? 'measured' : isLong ? 'long' : '';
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

/**
 * Tells the bench, as `--spill`, how far the lines reach out of their column, or of their row under a wide board. While
 * the stage keeps its size that only grows, so that a field which comes and goes does not shake the board. Lines that
 * would leave the screen even so are crowded, and scroll.
 */
function spillObserver(root: HTMLElement): ResizeObserver {
  const bench = root.parentElement as HTMLElement;
  const floor = bench.parentElement as HTMLElement;
  let most = { room: '', spill: 0 };
  const measure = (): void => {
    const room = `${floor.clientWidth} ${floor.clientHeight} ${bench.className}`;
    const isWide = bench.classList.contains('wide');
    const lines = [...root.children] as HTMLElement[];
    const isCutShort = lines.some((line) => line.offsetHeight > root.offsetHeight);
    const across = isCutShort ? Infinity : root.offsetLeft - (lines.at(-1) ?? root).offsetLeft;
    const now = isWide ? root.scrollHeight - ROW_HEIGHT : across;
    most = { room, spill: Math.max(now, room === most.room ? most.spill : 0) };
    const isCrowded = most.spill > MOST_SPILL * (isWide ? floor.clientHeight : floor.clientWidth);
    // A change of size from inside an observer would be reported as an error.
    requestAnimationFrame(() => {
      bench.style.setProperty('--spill', `${isCrowded && !isWide ? 0 : most.spill}px`);
      if (isCrowded === root.hasAttribute('data-crowded')) return;
      root.toggleAttribute('data-crowded', isCrowded);
      measure();
    });
  };
  return new ResizeObserver(measure);
}

function watchStats(root: HTMLElement, sizes: ResizeObserver, stack?: Stack): (view: View) => void {
  const styles = stack ? statStylesOf(stack) : {};
  const names = [...USUAL, ...(stack?.ranking.by ?? []).map(([name]) => name), ...Object.keys(styles)];
  const own = visibleStats(names, styles).map(
    (name) => [name, labelOfStat(name, styles), (value: number) => formatStat(name, value, styles)] as const,
  );
  const hasTwins = new Set(own.map(([, label]) => label)).size < own.length;
  let lines = new Map<string, Line>();
  root.replaceChildren();
  const showAll = ({ stats, fields }: View): void => {
    const values = new Map<string, [FieldValue, Format]>();
    for (const [name, label, format] of own) if (Object.hasOwn(stats, name)) values.set(label, [stats[name], format]);
    for (const [label, value] of fields) values.set(label, [value, formatNumber]);
    const labels = [...values.keys()];
    if (labels.length !== lines.size || [...lines.keys()].some((label, index) => label !== labels[index])) {
      lines = new Map(labels.map((label) => [label, new Line(label)]));
      root.replaceChildren(...[...lines.values()].map((line) => line.root));
      sizes.disconnect();
      for (const each of [root, ...root.children]) sizes.observe(each);
    }
    for (const [label, [value, format]] of values) lines.get(label)?.show(value, format);
  };
  let last: View | undefined;
  return (view) => {
    const { stats, fields } = view;
    const before = last;
    last = view;
    if (fields !== before?.fields || hasTwins) return showAll(view);
    // In most frames only the time has changed, and the lines are the same.
    for (const [name, label, format] of own) {
      if (stats[name] === before.stats[name]) continue;
      if (!Object.hasOwn(stats, name) || !Object.hasOwn(before.stats, name)) return showAll(view);
      if (!fields.some(([other]) => other === label)) lines.get(label)?.show(stats[name], format);
    }
  };
}

/** The usual stats, those that rank the game and those that plugins declare. A plugin's field replaces a stat with its label. */
export function Stats({ game, stack }: { game: Showable; stack?: Stack }): JSX.Element {
  const root = useRef<HTMLDListElement>(null);
  const sizes = useRef<ResizeObserver>();
  useEffect(() => () => sizes.current?.disconnect(), []);
  useEachFrame(game, () => {
    sizes.current ??= spillObserver(root.current as HTMLElement);
    const show = watchStats(root.current as HTMLElement, sizes.current, stack);
    let shown: View | undefined;
    return afterClears(() => {
      if (game.view && game.view !== shown) show(game.view);
      shown = game.view;
    });
  }, [stack]);
  return <dl class="stats" ref={root} />;
}
