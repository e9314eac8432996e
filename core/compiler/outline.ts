// What one file imports and exports, read from its tokens.
import {
  IdentifierRole,
  isDeclaration,
  isTopLevelDeclaration,
  type Token,
} from 'sucrase/dist/parser/tokenizer/index.js';
import { TokenType } from 'sucrase/dist/parser/tokenizer/types.js';

export interface Import {
  specifier: string;
  /** Its place in the text. */
  offset: number;
  /** What the file takes from it and uses as a value. */
  names: string[];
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
  /** The stretches of text that say so, in order. */
  exportSpans: [start: number, end: number][];
  /** Every name that it exports, or undefined where only running it can tell. */
  names: string[] | undefined;
}

type Binding = [first: string, second: string];

const OPENERS = [TokenType.braceL, TokenType.bracketL, TokenType.dollarBraceL];
const CLOSERS = [TokenType.braceR, TokenType.bracketR];
const USES = [IdentifierRole.Access, IdentifierRole.ExportAccess, IdentifierRole.ObjectShorthand];

class Outliner {
  readonly outline: Outline = { imports: [], exports: [], exportSpans: [], names: [] };
  private readonly used = new Set<string>();

  constructor(
    private readonly text: string,
    private readonly tokens: readonly Token[],
  ) {
    for (const [i, { identifierRole }] of tokens.entries())
      if (identifierRole !== null && USES.includes(identifierRole)) this.used.add(this.word(i));
    if (this.used.has('exports')) this.outline.names = undefined;
    // A name that is declared again may be a type where it is imported and a value where it is used.
    for (const [i, token] of tokens.entries())
      if (isDeclaration(token) && token.identifierRole !== IdentifierRole.ImportDeclaration)
        this.used.delete(this.word(i));
    for (const [i, { type }] of tokens.entries()) {
      if (type === TokenType._import) this.readImport(i + 1);
      if (type === TokenType._export) this.readExport(i);
    }
  }

  private is(i: number, ...types: TokenType[]): boolean {
    return types.includes(this.tokens[i]?.type);
  }

  /** A string comes without its quotes. */
  private word(i: number): string {
    const { start = 0, end = 0 } = this.tokens[i] ?? {};
    return this.is(i, TokenType.string) ? this.text.slice(start + 1, end - 1) : this.text.slice(start, end);
  }

  /** `{ a, b as c, type D }` from its opening brace, and the index after it. */
  private readList(open: number): { bindings: Binding[]; next: number } {
    const bindings: Binding[] = [];
    let i = open + 1;
    for (let words: string[] = []; !this.is(i - 1, TokenType.braceR, TokenType.eof); i++) {
      if (this.is(i, TokenType.comma, TokenType.braceR)) {
        // With "type" in front, an entry has two words or four.
        if (words.length % 2 === 1) bindings.push([words[0], words[words.length - 1]]);
        words = [];
      } else words.push(this.word(i));
    }
    return { bindings, next: i };
  }

  /** Returns false unless a module is named at `i`. */
  private readFrom(i: number, names: string[]): boolean {
    const at = this.word(i) === 'from' ? i + 1 : i;
    if (!this.is(at, TokenType.string)) return false;
    this.outline.imports.push({ specifier: this.word(at), offset: this.tokens[at].start, names });
    return true;
  }

  private readImport(start: number): void {
    let i = start;
    if (this.word(i) === 'type' && !this.is(i + 1, TokenType.comma) && this.word(i + 1) !== 'from') return;
    const bindings: Binding[] = [];
    if (this.is(i, TokenType.name)) bindings.push(['default', this.word(i++)]);
    if (this.is(i, TokenType.comma)) i++;
    if (this.is(i, TokenType.star)) i += 3;
    if (this.is(i, TokenType.braceL)) {
      const list = this.readList(i);
      for (const binding of list.bindings) bindings.push(binding);
      i = list.next;
    }
    this.readFrom(
      i,
      bindings.filter(([, local]) => this.used.has(local)).map(([name]) => name),
    );
  }

  private readExport(start: number): void {
    const { outline, tokens } = this;
    const i = start + 1;
    if (this.is(i, TokenType._default)) {
      outline.names?.push('default');
    } else if (this.is(i, TokenType.star)) {
      const isNamed = this.word(i + 1) === 'as';
      if (isNamed) outline.names?.push(this.word(i + 2));
      else outline.names = undefined;
      this.readFrom(isNamed ? i + 3 : i + 1, []);
    } else if (this.is(i, TokenType.braceL)) {
      const { bindings, next } = this.readList(i);
      for (const [, name] of bindings) outline.names?.push(name);
      if (this.word(next) === 'from' && this.readFrom(next, [])) return;
      for (const [local, name] of bindings) outline.exports.push({ name, local, kind: 'variable' });
      outline.exportSpans.push([tokens[start].start, tokens[next - 1].end]);
    } else {
      const declared = this.readDeclaration(i);
      for (const [name, kind] of declared) {
        outline.names?.push(name);
        outline.exports.push({ name, local: name, kind });
      }
      if (declared.length > 0) outline.exportSpans.push([tokens[start].start, tokens[start].end]);
    }
  }

  private readDeclaration(start: number): [name: string, kind: Export['kind']][] {
    const i =
      ['async', 'abstract'].includes(this.word(start)) || this.is(start + 1, TokenType._enum) ? start + 1 : start;
    if (this.is(i, TokenType._function))
      return [[this.word(this.is(i + 1, TokenType.star) ? i + 2 : i + 1), 'function']];
    if (this.is(i, TokenType._class, TokenType._enum)) return [[this.word(i + 1), 'constant']];
    if (!this.is(i, TokenType._const, TokenType._let, TokenType._var)) return [];
    return this.readVariables(i + 1).map((name) => [name, this.is(i, TokenType._const) ? 'constant' : 'variable']);
  }

  /** The names in `a = 1, { b, c: [d] } = e`. */
  private readVariables(start: number): string[] {
    const names: string[] = [];
    for (let i = start, depth = 0; i < this.tokens.length; ) {
      if (isTopLevelDeclaration(this.tokens[i])) names.push(this.word(i));
      if (this.is(i, ...OPENERS)) depth++;
      if (this.is(i, ...CLOSERS)) depth--;
      i++;
      if (this.is(i, TokenType.eq)) i = this.tokens[i].rhsEndIndex ?? i;
      if (depth > 0) continue;
      if (!this.is(i++, TokenType.comma)) break;
    }
    return names;
  }
}

/** Types play no part, so their tokens go first. */
function withoutTypes(tokens: readonly Token[]): Token[] {
  let kept = 0;
  const indexes = tokens.map(({ isType }) => (isType ? kept : kept++));
  const values = tokens.filter(({ isType }) => !isType);
  for (const token of values) token.rhsEndIndex &&= indexes[token.rhsEndIndex];
  return values;
}

export function outlineOf(text: string, tokens: readonly Token[]): Outline {
  return new Outliner(text, withoutTypes(tokens)).outline;
}
