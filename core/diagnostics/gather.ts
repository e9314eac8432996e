// Takes the facts of one file from its tree. This runs on strangers' code outside the sandbox, so it takes linear time.
import type { AnyNode } from 'acorn';
import { type Facts, type Unsupported, withoutEmpty } from '../stack/facts.ts';
import { declares, isFunction, isName, keyOf, type SyntaxNode, textOf } from '../syntax/nodes.ts';
import type { Tree } from '../syntax/parse.ts';
import { typesIn } from '../syntax/tokens.ts';
import { functionsIn } from './functions.ts';
import { idIn, wordsIn } from './words.ts';

const MOST_FACTS = 2000;
const LONGEST_NAME = 64;
const LOOPS = ['ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement'];
/** Only to keep the facts of a sound file short, so it need not be complete. */
// biome-ignore format: a list of names
const USUAL_GLOBALS = new Set([
  'undefined', 'NaN', 'Infinity', 'console', 'Math', 'JSON', 'Object', 'Array', 'String', 'Number', 'Boolean', 'Map',
  'Set', 'Error', 'Symbol', 'BigInt', 'RegExp', 'Uint8Array', 'Int32Array', 'parseInt', 'parseFloat', 'isNaN',
]);

/**
 * QuickJS stops a loop as it jumps back, and then names the last thing that it placed before the loop began: a call,
 * an operator or the head of the function.
 */
function loopsIn({ nodes, lineAt }: Tree): Facts['loops'] {
  const loops: Facts['loops'] = [];
  const functions = new Map<SyntaxNode | undefined, { from: number; open: AnyNode[] }>();
  for (const { node, owner } of nodes) {
    const own = functions.get(owner) ?? { from: lineAt(owner?.node.start ?? 0), open: [] };
    functions.set(owner, own);
    if (node.type === 'CallExpression' || node.type === 'NewExpression')
      own.from = Math.max(own.from, lineAt(node.callee.end));
    if (!LOOPS.includes(node.type)) continue;
    for (let last = own.open.at(-1); last && last.end <= node.start; last = own.open.at(-1)) {
      own.from = Math.max(own.from, lineAt(last.end) + 1);
      own.open.pop();
    }
    const line = lineAt(node.start);
    loops.push([Math.min(own.from, line), line]);
    own.from = Math.max(own.from, line);
    own.open.push(node);
  }
  return loops;
}

function touchOf({ node, target }: SyntaxNode): string | undefined {
  if (node.type !== 'MemberExpression') return undefined;
  const owner = node.object.type === 'Identifier' ? node.object.name : keyOf(node.object);
  if (owner === 'queue') return node.object.type === 'Identifier' ? undefined : owner;
  const name = keyOf(node)?.slice(0, LONGEST_NAME);
  return name && (owner === 'piece' || (owner === 'rules' && target)) ? `${owner}.${name}` : undefined;
}

function unsupportedAt(syntax: SyntaxNode): Unsupported | undefined {
  const { node, scope, target } = syntax;
  // Three backquotes are valid code: an empty text that is then called.
  if (node.type === 'TaggedTemplateExpression' && textOf(node.tag) === '') return 'fence';
  if (node.type === 'MetaProperty' && node.meta.name === 'import') return 'import.meta';
  if (!isName(syntax)) return undefined;
  if (syntax.node.name === 'await' && syntax.isUse && !syntax.declaration) return 'await';
  const isLexical = target === 'const' || target === 'let' || target === 'class';
  return syntax.node.name === 'exports' && isLexical && !scope.outer ? 'exports' : undefined;
}

/** The surest sign comes first. */
function promiseIn(nodes: readonly SyntaxNode[]): SyntaxNode | undefined {
  return (
    nodes.find(({ node }) => node.type === 'AwaitExpression') ??
    nodes.find((syntax) => isName(syntax) && syntax.node.name === 'Promise' && syntax.isUse && !syntax.declaration) ??
    nodes.find(({ node }) => isFunction(node) && node.async) ??
    nodes.find(({ node }) => node.type === 'ImportExpression')
  );
}

/** `text` is the file with its types. */
export function gatherFacts(tree: Tree, text: string): Facts {
  const { nodes, lineAt } = tree;
  const touches = new Map<string, [string, number, number]>();
  const constants: Facts['constants'] = [];
  const unsupported: Facts['unsupported'] = [];
  const [declared, undeclared] = [new Set<string>(), new Set<string>()];
  for (const syntax of nodes) {
    const { node, statement, owner, target, declaration } = syntax;
    const [touch, what] = [touchOf(syntax), unsupportedAt(syntax)];
    if (touch) touches.set(`${statement.start} ${touch}`, [touch, lineAt(statement.start), lineAt(statement.end)]);
    if (what) unsupported.push([what, lineAt(node.start)]);
    if (node.type !== 'Identifier' || node.name.length > LONGEST_NAME) continue;
    if (syntax.isUse && !declaration && !USUAL_GLOBALS.has(node.name)) undeclared.add(node.name);
    if (target && (declaration?.target === 'const' || declaration?.target === 'import'))
      constants.push([node.name, lineAt(node.start), owner ? lineAt(owner.node.end) : Number.MAX_SAFE_INTEGER]);
    if (declares(syntax)) declared.add(node.name);
  }
  const promise = promiseIn(nodes);
  const some = <T>(list: Iterable<T> = []): T[] => [...list].slice(0, MOST_FACTS);
  return withoutEmpty({
    id: idIn(nodes),
    promise: promise && lineAt(promise.node.start),
    words: wordsIn(tree),
    loops: some(loopsIn(tree)),
    touches: some(touches.values()),
    constants: some(constants),
    unsupported: some(unsupported),
    ...(undeclared.size > 0 && {
      names: some(declared),
      types: some(typesIn(text).filter(([name]) => undeclared.has(name))),
    }),
    ...functionsIn(tree),
  });
}
