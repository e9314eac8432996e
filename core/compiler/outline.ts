// What one file imports and exports.
import type { AnyNode, Literal } from 'acorn';
import { declares, isName, nameOf, type SyntaxNode } from '../syntax/nodes.ts';
import type { Tree } from '../syntax/parse.ts';
import { tokensOf } from '../syntax/tokens.ts';

/** One statement that names another file. */
export interface Import {
  specifier: string;
  line: number;
  /** The variables that it makes. One without a `name` is the whole module. */
  bindings: { local: string; name?: string }[];
  /** What it exports from that file. One without a `name` is the whole module, and one without `as` all its names. */
  passedOn: { as?: string; name?: string }[];
  /** The names that the other file must export, as this one uses them as values. */
  needs: string[];
}

export interface Export {
  name: string;
  local: string;
  /** A function exists before the file runs, and a constant never changes once it has run. */
  kind: 'function' | 'constant' | 'variable';
}

export interface Outline {
  imports: Import[];
  /** The file's own variables that it exports. */
  exports: Export[];
  /** Every name that it exports. */
  names: string[];
  /** True where only running it can tell what else it exports. */
  isOpen: boolean;
  /** False for a file with no export statement, which may still assign to `exports`. */
  isModule: boolean;
}

function bindingsOf(node: AnyNode): Import['bindings'] {
  if (node.type !== 'ImportDeclaration') return [];
  return node.specifiers.map((each) => {
    if (each.type === 'ImportNamespaceSpecifier') return { local: each.local.name };
    return { local: each.local.name, name: each.type === 'ImportSpecifier' ? nameOf(each.imported) : 'default' };
  });
}

function passedOnBy(node: AnyNode): Import['passedOn'] {
  if (node.type === 'ExportAllDeclaration') return [node.exported ? { as: nameOf(node.exported) } : {}];
  if (node.type !== 'ExportNamedDeclaration') return [];
  return node.specifiers.map(({ local, exported }) => ({ as: nameOf(exported), name: nameOf(local) }));
}

/** Whether the statement that declares this name begins with `export`. */
function isExported(name: SyntaxNode, statements: ReadonlySet<AnyNode>): boolean {
  return name.target !== 'parameter' && statements.has(name.statement) && isOwnName(name);
}

/** A class inside an exported statement may have a name too. */
function isOwnName({ parent, target }: SyntaxNode): boolean {
  return target !== 'class' || parent?.node.type === 'ClassDeclaration';
}

function passesTypesOn(text: string): boolean {
  const words = tokensOf(text).map((token) => token.text);
  return words.some((word, i) => word === 'export' && words[i + 1] === 'type' && ['{', '*'].includes(words[i + 2]));
}

/** `text` is the file with its types. */
export function outlineOf({ nodes, lineAt }: Tree, text: string): Outline {
  const uses = nodes.filter(isName).filter(({ isUse }) => isUse);
  const used = new Set(uses.map(({ node }) => node.name));
  const outline: Outline = { imports: [], exports: [], names: [], isOpen: used.has('exports'), isModule: false };
  const changing = new Set(uses.filter((use) => use.target && use.scope.outer).map(({ node }) => node.name));
  // An enum is a `var` that is set once.
  const isConstant = ({ target }: SyntaxNode, name: string): boolean =>
    target === 'const' || target === 'class' || (target === 'var' && !changing.has(name) && !used.has('eval'));
  // A name that is declared again may be a type where it is imported and a value where it is used.
  for (const syntax of nodes) if (declares(syntax) && syntax.target !== 'import') used.delete(syntax.node.name);

  const exported = new Set<AnyNode>();
  const add = (each: Export): void => {
    outline.exports.push(each);
    outline.names.push(each.name);
  };
  for (const syntax of nodes) {
    const { node } = syntax;
    if (node.type === 'ExportDefaultDeclaration') outline.names.push('default');
    if (node.type !== 'ImportExpression' && 'source' in node && node.source) {
      const source: Literal = node.source;
      const [bindings, passedOn] = [bindingsOf(node), passedOnBy(node)];
      const needs = bindings.flatMap(({ local, name }) => (name !== undefined && used.has(local) ? [name] : []));
      outline.imports.push({ specifier: nameOf(source), line: lineAt(source.start), bindings, passedOn, needs });
      for (const { as } of passedOn) {
        if (as === undefined) outline.isOpen = true;
        else outline.names.push(as);
      }
    } else if (node.type === 'ExportNamedDeclaration') {
      if (node.declaration && syntax.parent?.node.type === 'Program') exported.add(node.declaration);
      for (const each of node.specifiers)
        add({ name: nameOf(each.exported), local: nameOf(each.local), kind: 'variable' });
    } else if (declares(syntax) && isExported(syntax, exported)) {
      const { name } = syntax.node;
      const kind = syntax.target === 'function' ? 'function' : isConstant(syntax, name) ? 'constant' : 'variable';
      add({ name, local: name, kind });
    }
  }
  const passesOn = outline.imports.some(({ passedOn }) => passedOn.length > 0);
  outline.isModule = outline.names.length > 0 || passesOn || (text.includes('export') && passesTypesOn(text));
  return outline;
}
