// A tree as a flat list, in which each name knows its declaration. A chain of calls makes a tree of any depth, so
// nothing here recurses over nodes.
import type {
  AnyNode,
  ExportNamedDeclaration,
  Function as FunctionNode,
  Identifier,
  Literal,
  Program,
  VariableDeclaration,
} from 'acorn';

type Declaring = VariableDeclaration['kind'] | 'function' | 'class' | 'parameter' | 'import';

export interface SyntaxNode<N = AnyNode> {
  node: N;
  parent: SyntaxNode | undefined;
  /** The field of the parent that holds it. */
  key: string;
  scope: Scope;
  /** The innermost function around it. */
  owner: SyntaxNode | undefined;
  /** The innermost statement or function that it is part of. */
  statement: AnyNode;
  /** For a name, a member or a pattern that is given a value. */
  target?: Declaring | 'assigned';
  /** True for a name that stands for a variable and does not declare it. */
  isUse?: boolean;
  /** For a use, unless the name is global. */
  declaration?: SyntaxNode<Identifier>;
}

class Scope {
  readonly declarations = new Map<string, SyntaxNode<Identifier>>();
  readonly uses: SyntaxNode<Identifier>[] = [];
  readonly inner: Scope[] = [];
  /** Where a `var` lands. */
  readonly home: Scope;

  constructor(
    readonly outer?: Scope,
    isHome = false,
  ) {
    this.home = outer && !isHome ? outer.home : this;
    outer?.inner.push(this);
  }
}

const BLOCKS = ['BlockStatement', 'ForStatement', 'ForInStatement', 'ForOfStatement', 'SwitchStatement', 'CatchClause'];
const PATTERN_PARTS = ['properties', 'value', 'elements', 'argument', 'left'];

export function isFunction(node: AnyNode | undefined): node is AnyNode & FunctionNode {
  return node !== undefined && 'params' in node;
}

function isStatement({ type }: AnyNode): boolean {
  return type.endsWith('Statement') || type.endsWith('Declaration');
}

export function nameOf(node: Identifier | Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

/** The text of a string, or of a template with nothing in it to work out. */
export function textOf(node: AnyNode): string | undefined {
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0].value.cooked ?? undefined;
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** The "b" of `a.b`, `a['b']` and `{ b: … }`. */
export function keyOf(node: AnyNode | undefined): string | undefined {
  if (!node || !('computed' in node)) return undefined;
  const key = node.type === 'MemberExpression' ? node.property : node.key;
  return key.type === 'Identifier' && !node.computed ? key.name : textOf(key);
}

function targetIn({ node, parent, target }: SyntaxNode, key: string): SyntaxNode['target'] {
  if (isFunction(node)) return key === 'id' ? 'function' : key === 'params' ? 'parameter' : undefined;
  switch (node.type) {
    case 'VariableDeclarator':
      return key === 'id' ? (parent as SyntaxNode<VariableDeclaration>).node.kind : undefined;
    case 'ClassDeclaration':
    case 'ClassExpression':
      return key === 'id' ? 'class' : undefined;
    case 'CatchClause':
      return key === 'param' ? 'let' : undefined;
    case 'ImportSpecifier':
    case 'ImportDefaultSpecifier':
    case 'ImportNamespaceSpecifier':
      return key === 'local' ? 'import' : undefined;
    case 'AssignmentExpression':
    case 'ForInStatement':
    case 'ForOfStatement':
      return key === 'left' ? 'assigned' : undefined;
    case 'UpdateExpression':
      return 'assigned';
    case 'UnaryExpression':
      return node.operator === 'delete' ? 'assigned' : undefined;
    default:
      return PATTERN_PARTS.includes(key) ? target : undefined;
  }
}

function isVariable({ node, parent }: SyntaxNode, key: string): boolean {
  if (key === 'key' || key === 'property') return 'computed' in node && node.computed;
  if (node.type === 'ExportSpecifier')
    return key === 'local' && !(parent as SyntaxNode<ExportNamedDeclaration>).node.source;
  return !['label', 'meta', 'imported', 'exported'].includes(key);
}

function note(syntax: SyntaxNode<Identifier>): void {
  const { node, parent, key, scope, target } = syntax;
  if (target === undefined || target === 'assigned') {
    syntax.isUse = isVariable(parent as SyntaxNode, key);
    if (syntax.isUse) scope.uses.push(syntax);
    return;
  }
  let home = target === 'var' ? scope.home : scope;
  while (target === 'import' && home.outer) home = home.outer;
  if (target === 'import' || home.declarations.get(node.name)?.target !== 'import')
    home.declarations.set(node.name, syntax);
}

function scopeInside({ node, parent, key, scope }: SyntaxNode): Scope {
  if (node.type === 'StaticBlock' || (key === 'body' && isFunction(parent?.node))) return new Scope(scope, true);
  return isFunction(node) || node.type === 'ClassExpression' || BLOCKS.includes(node.type) ? new Scope(scope) : scope;
}

function childrenOf(parent: SyntaxNode): SyntaxNode[] {
  const inside = scopeInside(parent);
  const owner = isFunction(parent.node) ? parent : parent.owner;
  const children: SyntaxNode[] = [];
  for (const key in parent.node) {
    const value = (parent.node as unknown as Record<string, AnyNode | AnyNode[]>)[key];
    if (typeof value !== 'object') continue;
    const isOutside = key === 'discriminant' || (key === 'id' && parent.node.type === 'FunctionDeclaration');
    for (const node of Array.isArray(value) ? value : [value]) {
      if (typeof node?.type !== 'string') continue;
      const statement = isFunction(node) || isStatement(node) ? node : parent.statement;
      const scope = isOutside ? parent.scope : inside;
      children.push({ node, parent, key, scope, owner, statement, target: targetIn(parent, key) });
    }
  }
  return children.sort((a, b) => a.node.start - b.node.start);
}

function resolve(scope: Scope, visible: Map<string, SyntaxNode<Identifier> | undefined>): void {
  const hidden = [...scope.declarations.keys()].map((name) => [name, visible.get(name)] as const);
  for (const [name, syntax] of scope.declarations) visible.set(name, syntax);
  for (const use of scope.uses) use.declaration = visible.get(use.node.name);
  for (const inner of scope.inner) resolve(inner, visible);
  for (const [name, syntax] of hidden) visible.set(name, syntax);
}

/** In the order of the text. */
export function nodesOf(program: Program): SyntaxNode[] {
  const scope = new Scope();
  const nodes: SyntaxNode[] = [];
  const waiting: SyntaxNode[] = [
    { node: program, parent: undefined, key: '', scope, owner: undefined, statement: program },
  ];
  for (let syntax = waiting.pop(); syntax; syntax = waiting.pop()) {
    nodes.push(syntax);
    if (isName(syntax)) note(syntax);
    else if (syntax.node.type !== 'Literal') for (const child of childrenOf(syntax).reverse()) waiting.push(child);
  }
  resolve(scope, new Map());
  return nodes;
}

export function isName(syntax: SyntaxNode): syntax is SyntaxNode<Identifier> {
  return syntax.node.type === 'Identifier';
}

export function declares(syntax: SyntaxNode): syntax is SyntaxNode<Identifier> {
  return isName(syntax) && syntax.target !== undefined && syntax.target !== 'assigned';
}
