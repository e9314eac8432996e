// Rows of code. All of the text is on the page, but only the blocks that come near the window get lines and colours.
import type { ComponentChild, JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { HIDDEN, reveal } from '../../../core/reveal.ts';
import { useLoaded } from '../loading.ts';
import { useSeen } from '../seen.ts';
import type { Colours } from './colours.ts';
import type { Row, SourceFile } from './rows.ts';

const BLOCK = { rows: 400, characters: 8000 };
const HIDDEN_RUNS = new RegExp(`(?:${HIDDEN.source})+`, 'gu');
const TAGS = { added: 'ins', removed: 'del' } as const;

const colourings = new WeakMap<SourceFile, Promise<Colours | undefined>>();

/** Undefined if the grammar cannot be fetched, or gives up. */
function colouring(file: SourceFile): Promise<Colours | undefined> {
  const colours =
    colourings.get(file) ??
    import('./colours.ts').then(({ coloursOf }) => coloursOf(file.path, file.text)).catch(() => undefined);
  colourings.set(file, colours);
  return colours;
}

const textOf = ({ file, from, to }: Row): string => file.text.slice(from, to);

function partsOf(row: Row, colours: Colours | undefined): ComponentChild[] {
  const text = textOf(row);
  const parts: ComponentChild[] = [];
  const colourAt = (at: number): number => colours?.of[row.from + at] ?? 0;
  let from = 0;
  const colourUpTo = (end: number): void => {
    for (let to = from; from < end; from = to) {
      while (to < end && colourAt(to) === colourAt(from)) to++;
      const name = colours?.classes[colourAt(from)];
      parts.push(name ? <span class={name}>{text.slice(from, to)}</span> : text.slice(from, to));
    }
  };
  for (const { 0: hidden, index } of text.matchAll(HIDDEN_RUNS)) {
    colourUpTo(index);
    parts.push(<mark title="Characters that would not show">{reveal(hidden)}</mark>);
    from += hidden.length;
  }
  colourUpTo(text.length);
  return parts;
}

function Block({ rows }: { rows: Row[] }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  const isSeen = useSeen(element, true);
  const { value: colours } = useLoaded(async () => {
    if (!isSeen) return undefined;
    const files = [...new Set(rows.map(({ file }) => file))];
    return new Map(await Promise.all(files.map(async (file) => [file, await colouring(file)] as const)));
  }, [isSeen, rows]);
  const content = useMemo(() => {
    if (!isSeen) return reveal(rows.map(textOf).join(''));
    return rows.map((row, index) => {
      const Tag = row.change ? TAGS[row.change] : 'span';
      return (
        <Tag key={index} class="code-row" data-line={row.line ?? ''}>
          {partsOf(row, colours?.get(row.file))}
        </Tag>
      );
    });
  }, [rows, isSeen, colours]);
  return (
    <span class="code-block" ref={element} data-plain={!isSeen || undefined} style={{ '--rows': rows.length }}>
      {content}
    </span>
  );
}

function blocksOf(rows: Row[]): Row[][] {
  const blocks: Row[][] = [];
  let characters = Infinity;
  for (const row of rows) {
    if (characters > BLOCK.characters || blocks[blocks.length - 1].length >= BLOCK.rows) {
      blocks.push([]);
      characters = 0;
    }
    blocks[blocks.length - 1].push(row);
    characters += row.to - row.from;
  }
  return blocks;
}

/** Long lines wrap, so that nothing hides off to the side. */
export function Code({ rows }: { rows: Row[] }): JSX.Element {
  const blocks = useMemo(() => blocksOf(rows).map((block, index) => <Block key={index} rows={block} />), [rows]);
  return <pre>{blocks}</pre>;
}
