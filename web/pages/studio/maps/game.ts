// The game that a map stands on, and how a map looks on its board.
import type { Style } from '../../../../core/engine/cells.ts';
import type { PieceView, View } from '../../../../core/engine/view.ts';
import type { Cell, DealtPiece } from '../../../../core/plugin-api.ts';
import type { Stack } from '../../../../core/stack/resolve.ts';
import { parseVariant, printVariant, type VariantPart } from '../../../../core/stack/variant.ts';
import type { Listings } from '../../../game/listings.ts';
import { loadStack } from '../../../game/server.ts';
import type { WorkerClient } from '../../../game/worker-client.ts';
import type { Puzzle } from './map.ts';
import { LIBRARY } from './write-source.ts';

export interface BaseGame {
  /** As the map names it. */
  variant: string;
  /** What the map's plugin uses, the game first. */
  parts: VariantPart[];
  stack: Stack;
  /** At its start. */
  view: View;
  pieces: PieceView[];
  /** Empty, unless the game colours each piece that it deals. */
  colours: Partial<Cell>[];
}

/** A map is the goal, so any other gives way to what it uses. The game that it stood on is then named. */
async function partsOf(variant: string, listings: Listings): Promise<VariantPart[]> {
  const manifests = (await listings.resolve(variant)).entries.map(({ plugin }) => plugin.manifest);
  const parts = parseVariant(variant).flatMap((part) => {
    const manifest = manifests.find(({ id }) => id === part.name);
    if (manifest?.role !== 'goal') return manifest ? [part] : [];
    return manifest.use.map(([name, options]) => ({ name, version: manifest.versions?.[name], options }));
  });
  const game = manifests.findLast(({ playable, base }) => playable && !base)?.id;
  const isNamed = game === undefined || parts.some(({ name }) => name === game);
  return [...(isNamed ? [] : [{ name: game, options: {} }]), ...parts.filter(({ name }) => name !== LIBRARY)];
}

/** It stays open in `worker`, which reads fumens by its rules. */
export async function openBaseGame(variant: string, listings: Listings, worker: WorkerClient): Promise<BaseGame> {
  const parts = await partsOf(variant, listings);
  const stack = await loadStack(printVariant(parts), listings);
  const { view } = await worker.call('open', stack, { seed: 1, mode: { kind: 'practice' } });
  const [pieces, colours] = await Promise.all([worker.call('piecesDealt'), worker.call('colours')]);
  return { variant, parts, stack, view, pieces, colours };
}

/** Without what the game has no place for. The map keeps that, for when another game is chosen. */
export function fitted(puzzle: Puzzle, { view: { rules }, pieces }: BaseGame): Puzzle {
  const cells = puzzle.cells.filter(({ x, y }) => x < rules.width && y < rules.height);
  if (pieces.length === 0) return { ...puzzle, cells, queue: [], held: null, endless: true };
  return { ...puzzle, cells, held: rules.hold ? puzzle.held : null };
}

/** What the author must do before it can be played. */
export function lackOf({ cells, queue, held, endless, goal }: Puzzle, { pieces }: BaseGame): string | undefined {
  const stranger = [...queue, ...(held ? [held] : [])].find(({ id }) => !pieces.some((piece) => piece.id === id));
  if (stranger) return `This game has no piece ${stranger.id}. Take it out, or choose another game.`;
  if (goal === 'painted' && cells.length === 0) return 'Paint some cells on the board.';
  return queue.length === 0 && !endless ? 'Add some pieces to the queue.' : undefined;
}

/** The whole queue is still to come, so no piece is in play. */
export function viewOf(puzzle: Puzzle, { view, pieces }: BaseGame): View {
  const { width, previews } = view.rules;
  const size = width * puzzle.cells.reduce((rows, { y }) => Math.max(rows, y + 1), 0);
  const cells = new Uint16Array(size);
  const styles: Record<number, Style> = {};
  const numbers = new Map<string, number>();
  for (const { x, y, cell } of puzzle.cells) {
    const text = JSON.stringify(cell);
    const number = numbers.get(text) ?? numbers.size + 1;
    numbers.set(text, number);
    styles[number] = cell;
    cells[y * width + x] = number;
  }
  const shown = ({ id, paint }: DealtPiece): PieceView[] =>
    pieces
      .filter((piece) => piece.id === id)
      .map((piece) => ({ ...piece, cells: piece.cells.map((cell, i) => ({ ...cell, ...paint?.[i] })) }));
  return {
    ...view,
    ...{ cells, styles, groups: new Int32Array(size), written: new Int32Array(size) },
    ...{ piece: null, ghost: [], music: null },
    queue: puzzle.queue.slice(0, previews).flatMap(shown),
    held: puzzle.held && (shown(puzzle.held)[0] ?? null),
  };
}
