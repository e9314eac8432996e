// A set of drawn pieces: how it is stored, played and written out as a plugin.
import type { Design } from '../../../../core/api/shop.ts';
import * as check from '../../../../core/check.ts';
import { spreadColor } from '../../../../core/engine/colors.ts';
import { checkDefinition } from '../../../../core/engine/shapes.ts';
import { Refusal } from '../../../../core/errors.ts';
import type { Json, PieceDefinition, Point } from '../../../../core/plugin-api.ts';
import { printVariant } from '../../../../core/stack/variant.ts';
import { literal, slugOf } from '../code-text.ts';

export const SET_KEY = 'minosmith.designs';
export const SIDE = 5;
export const LONGEST_NAME = 20;
export const MOST_PIECES = 60;
const TETROMINO = /^[IOTSZJL]$/;

export interface PieceSet {
  name: string;
  pieces: Design[];
}

export function edgeFor(color: string): string {
  const darker = (pair: string): string =>
    Math.round(0.65 * Number.parseInt(pair, 16))
      .toString(16)
      .padStart(2, '0');
  return color.replace(/\w\w/g, darker);
}

export function newDesign(others: readonly Design[]): Design {
  let number = others.length + 1;
  while (others.some(({ name }) => name === `Piece ${number}`)) number++;
  const color = spreadColor(number - 1);
  const shape = ['.....', '.....', '..#..', '.....', '.....'];
  return { name: `Piece ${number}`, shape, color, edgeColor: edgeFor(color), pivot: [2, 2], rotatable: true };
}

export function firstSet(): PieceSet {
  return { name: 'My pieces', pieces: [{ ...newDesign([]), shape: ['.....', '..#..', '..##.', '.....', '.....'] }] };
}

export function isFilled({ shape }: Design, [x, y]: Point): boolean {
  return shape[SIDE - 1 - y][x] === '#';
}

export function withCell(design: Design, [x, y]: Point, filled: boolean): Design {
  const row = [...design.shape[SIDE - 1 - y]].with(x, filled ? '#' : '.').join('');
  return { ...design, shape: design.shape.with(SIDE - 1 - y, row) };
}

export function isBlank({ shape }: Design): boolean {
  return !shape.join('').includes('#');
}

function checkDesign(value: unknown, field: string): Design {
  const given = check.record(value, field);
  const color = (name: string): string => check.matching(given[name], `${field}.${name}`, /^#[\da-f]{6}$/i, 'a colour');
  const shape = check.list(given.shape, `${field}.shape`, SIDE, (row, at) =>
    check.matching(row, at, /^[.#]{5}$/, 'five cells'),
  );
  if (shape.length < SIDE)
    throw new Refusal('wrong-value', { field: `${field}.shape` }, `${field}.shape must have five rows.`);
  const [x, y] = check.list(given.pivot, `${field}.pivot`, 2, (part, at) => check.number(part, at, 0, SIDE - 1));
  checkDefinition({ id: field, shape: ['#'], pivot: [x, y] }, field);
  return {
    name: check.text(given.name, `${field}.name`),
    shape,
    color: color('color'),
    edgeColor: color('edgeColor'),
    pivot: [x, y],
    rotatable: check.boolean(given.rotatable, `${field}.rotatable`),
  };
}

export function checkSet(stored: Record<string, unknown>): PieceSet {
  const pieces = check.list(stored.pieces, 'pieces', MOST_PIECES, checkDesign);
  if (pieces.length === 0) throw new Refusal('no-pieces', {}, 'it has no pieces.');
  return { name: check.text(stored.name, 'name'), pieces };
}

/** Those with any cells. Ids must differ, and a rotation system would redraw a piece with a tetromino's. */
function definitionsOf(designs: readonly Design[]): (Omit<Design, 'name'> & PieceDefinition)[] {
  const taken = new Set<string>();
  return designs
    .filter((design) => !isBlank(design))
    .map(({ name, ...rest }) => {
      const stem =
        name
          .replace(/\p{Cc}/gu, '')
          .trim()
          .replace(TETROMINO, 'My $&') || 'Piece';
      let id = stem;
      for (let copy = 2; taken.has(id); copy++) id = `${stem} ${copy}`;
      taken.add(id);
      return { id, ...rest };
    });
}

export const DESIGNER_GAME = 'workshop';

export function variantOf({ pieces }: PieceSet): string {
  return printVariant([{ name: DESIGNER_GAME, options: { pieces: definitionsOf(pieces) as unknown as Json } }]);
}

/** `taken` are ids that the plugin must not shadow. */
export function pluginOf({ name, pieces }: PieceSet, taken: readonly string[]): { id: string; text: string } {
  const plain = slugOf(name) ?? 'my-pieces';
  const id = taken.includes(plain) ? `my-${plain}` : plain;
  const entries = definitionsOf(pieces).flatMap((piece) => [
    '    {',
    `      id: ${literal(piece.id)},`,
    '      shape: [',
    ...piece.shape.map((row) => `        '${row}',`),
    '      ],',
    `      pivot: [${piece.pivot.join(', ')}],`,
    ...(piece.rotatable ? [] : ['      rotatable: false,']),
    `      color: '${piece.color}',`,
    `      edgeColor: '${piece.edgeColor}',`,
    '    },',
  ]);
  const text = `import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: '${id}',
  name: ${literal(name.trim() || 'My pieces')},
  description: 'A set of pieces from the designer.',
  // These pieces replace those of any game. Played alone, they stand on the base.
  role: 'pieces',
  base: 'guideline',
  // A picture lists its top row first. The pivot counts from its bottom left.
  pieces: [
${entries.join('\n')}
  ],
});
`;
  return { id, text };
}
