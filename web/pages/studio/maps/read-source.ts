// From a map's plugin back to the map. The code is only read, and never run.
import { type AnyNode, type Program, parse } from 'acorn';
import * as check from '../../../../core/check.ts';
import { messageOf, Refusal } from '../../../../core/errors.ts';
import { sortKeys } from '../../../../core/json.ts';
import { LIMITS } from '../../../../core/limits.ts';
import type { OptionValues } from '../../../../core/stack/manifest.ts';
import type { PluginSource } from '../../../../core/stack/source.ts';
import { printVariant, type VariantPart } from '../../../../core/stack/variant.ts';
import { keyOf, textOf } from '../../../../core/syntax/nodes.ts';
import { GREY } from '../../../ui/practice/paint.tsx';
import { checkMap, type GameMap, GOALS, MOST_PIECES } from './map.ts';
import { LIBRARY, RANKING } from './write-source.ts';

/** Any other field has an effect that the editor would lose. */
const FIELDS =
  'id name description remixOf author version howTo category playable role base use ranking provides'.split(' ');

function refuse(why: string): never {
  throw new Refusal('unsupported', { by: 'map-editor' }, why);
}

function plainValueOf(node: AnyNode): unknown {
  const fail = (): never => refuse(`line ${node.loc?.start.line} has code, and a map has only plain values.`);
  switch (node.type) {
    case 'Literal':
      return node.value;
    case 'UnaryExpression':
      return node.operator === '-' ? -Number(plainValueOf(node.argument)) : fail();
    case 'ArrayExpression':
      return node.elements.map((each) => (each ? plainValueOf(each) : fail()));
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.map((each) =>
          each.type === 'Property' ? [keyOf(each) ?? fail(), plainValueOf(each.value)] : fail(),
        ),
      );
    case 'ArrowFunctionExpression':
      return plainValueOf(node.body);
    default:
      return textOf(node) ?? fail();
  }
}

function pluginIn({ body }: Program): Record<string, unknown> {
  const [statement, other] = body.filter(({ type }) => type !== 'ImportDeclaration');
  const call = !other && statement?.type === 'ExportDefaultDeclaration' ? statement.declaration : undefined;
  if (call?.type !== 'CallExpression' || call.arguments.length !== 1) refuse('it has code besides the map.');
  const plugin = check.record(plainValueOf(call.arguments[0]), 'the plugin');
  const extra = Object.keys(plugin).find((field) => !FIELDS.includes(field));
  return extra === undefined ? plugin : refuse(`"${extra}" is no part of a map.`);
}

function partOf(use: unknown, field: string): VariantPart {
  const [name, options = {}] = Array.isArray(use) ? use : [use];
  return { name: check.text(name, field), options: check.record(options, field) as OptionValues };
}

function mapIn(plugin: Record<string, unknown>): GameMap {
  const { map: provided, ...services } = check.record(plugin.provides, 'provides');
  if (Object.keys(services).length > 0) refuse('it provides more than the map.');
  if (plugin.ranking !== undefined && JSON.stringify(plugin.ranking, sortKeys) !== JSON.stringify(RANKING, sortKeys))
    refuse('it has a ranking of its own.');
  const layout = check.record(provided, 'provides.map');
  const legend = check.record(layout.cells ?? {}, 'cells');
  const rows = check.list(layout.board, 'board', LIMITS.maxRows, (row, field) => check.text(row, field));
  const cells = rows
    .toReversed()
    .flatMap((row, y) =>
      [...row].flatMap((letter, x) =>
        '. '.includes(letter) ? [] : { x, y, cell: { ...GREY.cell, ...check.record(legend[letter] ?? {}, letter) } },
      ),
    );
  const dealt = (named: unknown, field: string): object => {
    if (!Array.isArray(named)) return { id: named };
    return { id: named[0], paint: [...check.text(named[1], field)].map((letter) => legend[letter] ?? null) };
  };
  const parts = check.list(plugin.use, 'use', LIMITS.pluginsInStack, partOf).filter(({ name }) => name !== LIBRARY);
  const map = checkMap({
    id: plugin.id,
    name: plugin.name ?? plugin.id,
    description: plugin.description ?? '',
    remixOf: plugin.remixOf,
    solved: false,
    puzzle: {
      game: parts.length > 0 ? printVariant(parts) : plugin.base,
      cells,
      queue: check.list(layout.queue, 'queue', MOST_PIECES, dealt),
      held: layout.held === undefined ? null : dealt(layout.held, 'held'),
      endless: layout.endless ?? false,
      goal: layout.goal,
      count: layout.count ?? 1,
    },
  });
  // Such a description stood in for none, and would be wrong for another goal.
  return map.description === GOALS[map.puzzle.goal].howTo(map.puzzle.count) ? { ...map, description: '' } : map;
}

export function readSource({ entry, files }: PluginSource): GameMap {
  try {
    return mapIn(pluginIn(parse(files[entry], { ecmaVersion: 'latest', sourceType: 'module', locations: true })));
  } catch (error) {
    const why = error instanceof SyntaxError ? 'it has types, or a mistake.' : messageOf(error);
    return refuse(`The map editor cannot open this draft: ${why}`);
  }
}
