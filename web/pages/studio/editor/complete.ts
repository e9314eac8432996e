import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from '@codemirror/autocomplete';
import { ensureSyntaxTree, syntaxTree } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import type { Listing } from '../../../../core/stack/listing.ts';
import type { Manifest } from '../../../../core/stack/manifest.ts';
import type { Api, Member, Shape } from './api.ts';
import { type Node, Shapes } from './shapes.ts';

export interface Knowledge {
  api: Api;
  listings: readonly Pick<Listing, 'id' | 'description'>[];
  /** The draft's own, as it last compiled. */
  options?: Manifest['options'];
}

const LONGEST_DETAIL = 44;
const PARSE_MS = 200;

/** The API, with what only this draft and this server can say. */
function apiOf({ api, listings, options = {} }: Knowledge): Api {
  const add = ({ members = {} }: Shape, extra: Record<string, Shape>): Shape => ({
    members: {
      ...members,
      ...Object.fromEntries(Object.entries(extra).map(([name, shape]) => [name, { ...members[name], ...shape }])),
    },
  });
  const own = Object.entries(options).map(([name, option]) => [
    name,
    { type: typeof option.default, doc: option.label },
  ]);
  const choices = listings.map(({ id }) => id);
  return {
    ...api,
    game: add(api.game, { options: { members: Object.fromEntries(own) } }),
    plugin: add(api.plugin, { base: { choices }, use: { item: { choices, item: { choices } } } }),
  };
}

function membersOf(shape: Shape | undefined): Completion[] {
  return Object.entries(shape?.members ?? {})
    .filter(([label]) => label !== '*')
    .map(([label, { type, doc, takes }]) => ({
      label,
      type: takes ? 'method' : 'property',
      detail: type.length > LONGEST_DETAIL ? `${type.slice(0, LONGEST_DETAIL)}…` : type,
      info: doc,
    }));
}

function hooksOf({ events }: Api): Completion[] {
  return Object.entries(events.members ?? {}).map(([label, { doc }]) =>
    snippetCompletion(`${label}(event, game) {\n\t\${}\n},`, { label, type: 'function', detail: 'hook', info: doc }),
  );
}

function nodeAt(state: EditorState, position: number, side: -1 | 1): Node {
  return (ensureSyntaxTree(state, position, PARSE_MS) ?? syntaxTree(state)).resolveInner(position, side);
}

/** The object in which `node` is, or would begin, a key. */
function objectOfKey(node: Node): Node | null {
  if (node.name === 'ObjectExpression') return node;
  const owner = node.name === 'PropertyDefinition' ? node.parent?.parent : node.parent;
  return ['PropertyDefinition', '{', ','].includes(node.name) && owner?.name === 'ObjectExpression' ? owner : null;
}

export function complete(context: CompletionContext, knowledge: Knowledge): CompletionResult | null {
  const { state, pos, explicit } = context;
  const api = apiOf(knowledge);
  const shapes = new Shapes(state, api);
  const node = nodeAt(state, pos, -1);
  const word = context.matchBefore(/[\w$]*/)?.from ?? pos;
  const offer = (options: Completion[], from = word): CompletionResult | null =>
    options.length > 0 ? { from, options, validFor: /^[\w$]*$/ } : null;

  if (node.name === 'String') {
    const about = (label: string) => knowledge.listings.find(({ id }) => id === label)?.description;
    const choices = pos < node.to || node.to - node.from === 1 ? (shapes.wanted(node)?.choices ?? []) : [];
    return offer(
      choices.map((label) => ({ label, type: 'enum', info: about(label) })),
      node.from + 1,
    );
  }
  if (node.parent?.name === 'MemberExpression' && ['.', '?.', 'PropertyName'].includes(node.name))
    return offer(membersOf(shapes.of(node.parent.firstChild)));
  const object = objectOfKey(node);
  if (!object || (word === pos && !explicit)) return null;
  const shape = shapes.wanted(object);
  const keys = object
    .getChildren('Property')
    .map(({ firstChild }) => (firstChild?.from === word ? '' : shapes.text(firstChild)));
  const all = [...membersOf(shape), ...(shape === api.plugin ? hooksOf(api) : [])];
  return offer(all.filter(({ label }) => !keys.includes(label)));
}

/** What the API says of the name at `position`. */
export function explain(
  state: EditorState,
  position: number,
  knowledge: Knowledge,
): (Member & { from: number; name: string }) | null {
  const api = apiOf(knowledge);
  const shapes = new Shapes(state, api);
  const node = nodeAt(state, position, 1);
  const object = node.name === 'PropertyDefinition' ? objectOfKey(node) : null;
  const read = node.name === 'PropertyName' ? shapes.of(node.parent?.firstChild ?? null) : undefined;
  const owner = object ? shapes.wanted(object) : read;
  const members = { ...owner?.members, ...(owner === api.plugin ? api.events.members : {}) };
  const name = shapes.text(node);
  return Object.hasOwn(members, name) ? { ...members[name], from: node.from, name } : null;
}
