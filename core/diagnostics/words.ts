// The words by which a plugin's data can be found in its source: data has no line of its own.
import type { Facts } from '../stack/facts.ts';
import { declares, isFunction, isName, keyOf, type SyntaxNode, textOf } from '../syntax/nodes.ts';
import type { Tree } from '../syntax/parse.ts';

const LONGEST_WORD = 64;
/** Fields whose text is for people, and may happen to be the very word. */
const PROSE = ['name', 'description', 'label', 'author', 'category'];

export const ID = /^[a-z\d-]{1,64}$/;

function isData({ parent, key }: SyntaxNode): boolean {
  const holder = parent?.node;
  if (holder?.type === 'CallExpression') return holder.callee.type !== 'MemberExpression' || !parent?.owner;
  return key !== 'key' && key !== 'source' && key !== 'property' && !PROSE.includes(keyOf(holder) ?? '');
}

/** A call is "name(". */
function wordsAt(syntax: SyntaxNode): (string | undefined)[] {
  const { node, parent, target } = syntax;
  if (declares(syntax)) return target === 'parameter' || target === 'import' ? [] : [syntax.node.name];
  if (isName(syntax)) return syntax.isUse && syntax.node.name === 'exports' ? ['exports'] : [];
  switch (node.type) {
    case 'ExportDefaultDeclaration':
      return ['export', 'export default'];
    case 'ExportNamedDeclaration':
      return ['export'];
    case 'CallExpression': {
      const { callee } = node;
      return [`${callee.type === 'Identifier' ? callee.name : (keyOf(callee) ?? '')}(`];
    }
    case 'MemberExpression':
      return target ? [keyOf(node)] : [];
    case 'Property':
    case 'PropertyDefinition':
    case 'MethodDefinition': {
      if (parent?.node.type === 'ObjectPattern') return [];
      const key = keyOf(node)?.slice(0, LONGEST_WORD);
      const isAsync = isFunction(node.value ?? undefined) && (node.value as { async: boolean }).async;
      // The path to a field, such as options.top-out, is cut at hyphens too.
      return [isAsync ? 'async' : undefined, key, ...(key?.includes('-') ? key.split('-') : [])];
    }
    default:
      return textOf(node) !== undefined && isData(syntax) ? [textOf(node)] : [];
  }
}

export function wordsIn({ nodes, lineAt }: Tree): Facts['words'] {
  const words: Facts['words'] = [];
  for (const syntax of nodes) {
    const { node } = syntax;
    const offset = node.type === 'CallExpression' ? node.callee.end : node.start;
    for (const word of wordsAt(syntax)) if (word && word.length <= LONGEST_WORD) words.push([word, lineAt(offset)]);
  }
  return words;
}

/** Pieces have ids too, so the one in the definition is preferred. */
export function idIn(nodes: readonly SyntaxNode[]): string | undefined {
  let other: string | undefined;
  for (const { node, parent: field, key } of nodes) {
    const id = key === 'value' && keyOf(field?.node) === 'id' ? textOf(node) : undefined;
    if (id === undefined || !ID.test(id)) continue;
    const holder = field?.parent?.parent?.node;
    const callee = holder?.type === 'CallExpression' && holder.callee.type === 'Identifier' && holder.callee.name;
    if (holder?.type === 'ExportDefaultDeclaration' || callee === 'definePlugin') return id;
    if (holder?.type !== 'ArrayExpression') other ??= id;
  }
  return other;
}
