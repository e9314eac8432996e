// The drawings on a board, as others are sent them: within a size, and within so many bytes a second.
import type { Layer } from '../engine/drawings.ts';
import { type Packed, type PackedDrawings, packDrawing, packDrawings, unpackDrawings } from './packed-drawings.ts';

type Head = Omit<Layer, 'drawings'>;
/** A number stands for that layer of the sketch before. */
export type LayerChange = number | (Head & PackedDrawings);

interface Sent {
  source: Layer;
  drawings: Packed[];
  bytes: number;
}

/** Each is for one board, and for all of a room's together. */
const MOST_BYTES = { board: 128_000, room: 512_000 };
const BYTES_A_SECOND = { board: 48_000, room: 192_000 };
/** The names of a layer's fields, with their punctuation. */
const LAYER_BYTES = 64;

const keyOf = ({ plugin, name }: Head): string => `${plugin} ${name}`;
const encoder = new TextEncoder();
const bytesOf = (text: string): number => encoder.encode(text).length;

/** As many of its first drawings as fit. */
function cut(source: Layer, room: number): Sent {
  const sent: Sent = { source, drawings: [], bytes: LAYER_BYTES + bytesOf(JSON.stringify(source.name)) };
  const forms = new Set<string>();
  for (const drawing of source.drawings) {
    const packed = packDrawing(drawing);
    const { form, key } = packed;
    const bytes = key.length - form.length + 7 + (forms.has(form) ? 0 : bytesOf(form) + 1);
    if (sent.bytes + bytes > room) break;
    forms.add(form);
    sent.bytes += bytes;
    sent.drawings.push(packed);
  }
  return sent;
}

function changeOf({ source: { plugin, name, place }, drawings }: Sent, before?: Sent): LayerChange {
  return { plugin, name, place, ...packDrawings(drawings, before?.drawings) };
}

export class LayerSketcher {
  private source: readonly Layer[] = [];
  private sent: Sent[] = [];
  private readonly mostBytes: number;
  private readonly bytesAFrame: number;
  /** While it is below 0, changes wait. */
  private credit: number;
  private frame = 0;

  constructor(boards: number) {
    this.mostBytes = Math.min(MOST_BYTES.board, MOST_BYTES.room / boards);
    this.bytesAFrame = Math.min(BYTES_A_SECOND.board, BYTES_A_SECOND.room / boards) / 60;
    this.credit = this.mostBytes;
  }

  /** What the changes so far add up to. */
  whole(): LayerChange[] {
    return this.sent.map((sent) => changeOf(sent));
  }

  /** undefined if there is none to send now. The last picture of a game never waits. */
  change(layers: readonly Layer[], frame: number, isOver: boolean): LayerChange[] | undefined {
    this.credit = Math.min(this.mostBytes, this.credit + (frame - this.frame) * this.bytesAFrame);
    this.frame = frame;
    if (layers === this.source || (this.credit < 0 && !isOver)) return undefined;
    this.source = layers;
    const before = this.sent;
    const places = new Map(before.map(({ source }, index) => [keyOf(source), index]));
    const changes: LayerChange[] = [];
    let room = this.mostBytes;
    this.sent = [];
    for (const layer of layers) {
      if (layer.place !== 'under' && layer.place !== 'over') continue;
      const index = places.get(keyOf(layer)) ?? -1;
      const old: Sent | undefined = before[index];
      const isKept = old?.source === layer && old.bytes <= room && old.drawings.length === layer.drawings.length;
      const sent = isKept ? old : cut(layer, room);
      if (sent.drawings.length === 0) continue;
      // Even a drawing that stays is work, here and for each page.
      if (!isKept) this.credit -= sent.drawings.length;
      room -= sent.bytes;
      this.sent.push(sent);
      changes.push(old && isAlike(old, sent) ? index : changeOf(sent, old));
    }
    if (changes.length === before.length && changes.every((change, index) => change === index)) return undefined;
    this.credit -= bytesOf(JSON.stringify(changes));
    return changes;
  }
}

function isAlike(a: Sent, b: Sent): boolean {
  if (a.source.place !== b.source.place || a.drawings.length !== b.drawings.length) return false;
  return a === b || a.drawings.every(({ key }, index) => key === b.drawings[index].key);
}

export function applyLayerChanges(before: readonly Layer[], changes: readonly LayerChange[]): Layer[] {
  const byKey = new Map(before.map((layer) => [keyOf(layer), layer]));
  return changes.map((change) => {
    if (typeof change === 'number') return before[change];
    const { plugin, name, place } = change;
    return { plugin, name, place, drawings: unpackDrawings(change, byKey.get(keyOf(change))?.drawings) };
  });
}
