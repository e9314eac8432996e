// Turns one file into the body of a function that behaves as the module would. Whatever is added goes on the first
// line or after the last, so that line numbers stay the source's own.
import type { AnyNode, ExportDefaultDeclaration, Identifier } from 'acorn';
import MagicString from 'magic-string';
import { isName, type SyntaxNode } from '../syntax/nodes.ts';
import { GRAMMAR, Reader, type Tree } from '../syntax/parse.ts';
import type { Export, Import, Outline } from './outline.ts';

const quote = JSON.stringify;

/** A file that only assigns to `exports` is its own default export. */
const WITH_DEFAULT = '((m) => m.__esModule ? m : { default: m })';
const AS_NAMESPACE = '((m) => m.__esModule ? m : { ...m, default: m })';
const PASS_ALL_ON =
  '((m) => { for (const key of Object.keys(m)) if (key !== "default" && key !== "__esModule" && !Object.hasOwn(exports, key)) ' +
  'Object.defineProperty(exports, key, { enumerable: true, configurable: true, get: () => m[key] }); })';

function define(name: string, fields: string): string {
  return `Object.defineProperty(exports, ${quote(name)}, { ${fields} });`;
}

function defineLive(name: string, value: string): string {
  return define(name, `enumerable: true, configurable: true, get: () => ${value}`);
}

function member(object: string, name: string): string {
  return /^[a-z_$][\w$]*$/i.test(name) ? `${object}.${name}` : `${object}[${quote(name)}]`;
}

/** Gives names that the file does not use. */
function namer(nodes: readonly SyntaxNode[]): () => string {
  const taken = new Set(nodes.filter(isName).map(({ node }) => node.name));
  let count = 0;
  return () => {
    while (taken.has(`_${count}`)) count++;
    return `_${count++}`;
  };
}

/** The code that loads each file once, and the expression that each imported variable becomes. */
function link(imports: readonly Import[], newName: () => string): { loading: string; values: Map<string, string> } {
  const bySpecifier = new Map<string, Import[]>(imports.map(({ specifier }) => [specifier, []]));
  for (const each of imports) bySpecifier.get(each.specifier)?.push(each);
  const values = new Map<string, string>();
  let loading = '';
  for (const [specifier, statements] of bySpecifier) {
    const module = newName();
    loading += `var ${module} = __import(${quote(specifier)});`;
    for (const { local, name } of statements.flatMap(({ bindings }) => bindings)) {
      const holder = name === 'default' ? newName() : module;
      if (holder !== module) loading += `var ${holder} = ${WITH_DEFAULT}(${module});`;
      if (name === undefined) loading += `var ${local} = ${AS_NAMESPACE}(${module});`;
      else values.set(local, member(holder, name));
    }
    // The order of a module's keys can decide a game, as when they are its pieces: single names, whole modules, the rest.
    const passedOn = statements.flatMap((each) => each.passedOn);
    for (const { as, name } of passedOn)
      if (as !== undefined && name !== undefined) loading += defineLive(as, member(module, name));
    for (const { as, name } of passedOn)
      if (as !== undefined && name === undefined) loading += `${member('exports', as)} = ${AS_NAMESPACE}(${module});`;
    if (passedOn.some(({ as }) => as === undefined)) loading += `${PASS_ALL_ON}(${module});`;
  }
  return { loading, values };
}

class Rewriter {
  readonly text: MagicString;
  /** Where a statement begins that may follow one with no semicolon. */
  private readonly starts = new Set<number>();

  constructor(
    private readonly code: string,
    private readonly values: ReadonlyMap<string, string>,
  ) {
    this.text = new MagicString(code);
  }

  visit(syntax: SyntaxNode): void {
    const { node, parent, key } = syntax;
    if (isName(syntax)) {
      if (syntax.declaration?.target === 'import' && parent?.node.type !== 'ExportSpecifier') this.useImport(syntax);
    } else if (node.type === 'ExpressionStatement') {
      if (Array.isArray(parent?.node[key as keyof AnyNode])) this.starts.add(node.start);
    } else if (node.type === 'ImportExpression') {
      // It makes a promise, which is a fault, and must never reach QuickJS's own loader.
      this.replace(node.start, node.start + 'import'.length, 'Promise.resolve().then(() => {}).finally');
    } else if (node.type === 'ExportDefaultDeclaration') {
      this.exportDefault(node);
    } else if (node.type === 'ExportNamedDeclaration') {
      this.replace(node.start, node.declaration?.start ?? node.end, ';');
    } else if (node.type === 'ImportDeclaration' || node.type === 'ExportAllDeclaration') {
      this.replace(node.start, node.end, ';');
    }
  }

  private replace(start: number, end: number, code: string): void {
    this.text.update(start, end, code + this.code.slice(start, end).replace(/[^\n]+/g, ''));
  }

  private useImport({ node, parent, key }: SyntaxNode<Identifier>): void {
    let value = this.values.get(node.name);
    if (value === undefined) return;
    const holder = parent?.node.type === 'AssignmentPattern' && key === 'left' ? parent.parent?.node : parent?.node;
    if (holder?.type === 'Property' && holder.shorthand) value = `${node.name}: ${value}`;
    // A function is not called as a method of its module.
    if (key === 'tag' || (key === 'callee' && holder?.type === 'CallExpression'))
      value = `${this.starts.has(node.start) ? ';' : ''}(0, ${value})`;
    this.replace(node.start, node.end, value);
  }

  private exportDefault({ start, end, declaration }: ExportDefaultDeclaration): void {
    const isDeclared = declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration';
    const name = isDeclared ? declaration.id?.name : undefined;
    // Comments may lie between the two words, and brackets between them and the declaration's node.
    const [, keyword] = Reader.tokenizer(this.code.slice(start, declaration.start), GRAMMAR);
    this.replace(start, start + keyword.end, name ? '' : 'exports.default =');
    if (isDeclared) this.text.appendLeft(end, name ? ` exports.default = ${name};` : ';');
  }
}

export function transformFile({ code, nodes }: Tree, { imports, exports, isModule }: Outline): string {
  const { loading, values } = link(imports, namer(nodes));
  const rewriter = new Rewriter(code, values);
  for (const syntax of nodes) rewriter.visit(syntax);

  const atStart = ({ name, local, kind }: Export): string =>
    kind === 'function' ? `${member('exports', name)} = ${local};` : defineLive(name, values.get(local) ?? local);
  // A plain property is quicker to read than a getter.
  const atEnd = ({ name, local, kind }: Export): string => (kind === 'constant' ? define(name, `value: ${local}`) : '');
  const start = `"use strict";${isModule ? define('__esModule', 'value: true') : ''}${exports.map(atStart).join('')}`;
  const end = exports.map(atEnd).join('');
  return `${start}${loading}${rewriter.text}${end && `\n;${end}`}`;
}
