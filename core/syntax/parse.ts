// From a file's text to its syntax tree: sucrase strips the types, keeping every line in place, and acorn reads the rest.
import { type Options, Parser, type Program, type TokenType, tokTypes } from 'acorn';
import { transform } from 'sucrase';
import { messageOf } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { lineFinder } from '../stack/places.ts';
import { nodesOf, type SyntaxNode } from './nodes.ts';

export interface Tree {
  /** The file without its types. Nodes hold offsets into this. */
  code: string;
  /** Every node, each before its children. */
  nodes: SyntaxNode[];
  lineAt(offset: number): number;
}

export type SyntaxCode = 'too-deep' | 'comma-expected' | 'unexpected-token' | 'other';

/** The message is the parser's own. */
export class Unparsable extends Error {
  constructor(
    readonly code: SyntaxCode,
    message = '',
    readonly line?: number,
    /** It is TypeScript, but no JavaScript that the sandbox runs. */
    readonly isTypeScript = false,
  ) {
    super(message);
  }
}

/** Ordinary code is read a few times over. */
const MOST_READINGS = 100;

/**
 * sucrase runs outside the sandbox, and it backtracks and rescans: a few hundred bytes of nested arrow functions
 * can keep it busy for days. Counting its reads of the text gives a bound that is the same on every machine.
 */
function metered(text: string): string {
  let left = Math.min(MOST_READINGS * text.length, 10 * LIMITS.sourceBytes) + 100_000;
  const counted = <T>(read: T): T => {
    if (left-- === 0) throw new RangeError();
    return read;
  };
  return Object.assign(Object(text), {
    charCodeAt: (index: number) => counted(text.charCodeAt(index)),
    slice: (start: number, end?: number) => counted(text.slice(start, end)),
  });
}

/** What an acorn plugin sees of the parser that it extends. */
type Extensible = new () => {
  type: TokenType;
  value: unknown;
  canInsertSemicolon(): boolean;
  parseWithClause(): unknown;
  parseExprOp(left: unknown, start: number, ...rest: unknown[]): unknown;
};

/**
 * Reads the grammar and leaves the verdict to QuickJS. Without its types a sound file may export or declare a name
 * twice, and acorn's search for such names takes quadratic time.
 */
export const Reader = Parser.extend(
  (Base) =>
    class extends (Base as unknown as Extensible) {
      private chainStart: number | undefined;

      raiseRecoverable(): void {}
      declareName(): void {}
      validateRegExpPattern(): void {}
      /** `assert { type: 'json' }` is the older spelling of `with`. */
      override parseWithClause(): unknown {
        if (this.type === tokTypes.name && this.value === 'assert' && !this.canInsertSemicolon())
          this.type = tokTypes._with;
        return super.parseWithClause();
      }
      /** acorn calls this again for each term of `a + b + …`, and runs out of stack where QuickJS does not. */
      override parseExprOp(first: unknown, start: number, ...rest: unknown[]): unknown {
        const outer = this.chainStart;
        if (start === outer) return first;
        this.chainStart = start;
        let [left, longer]: unknown[] = [undefined, first];
        while (longer !== left) [left, longer] = [longer, super.parseExprOp(longer, start, ...rest)];
        this.chainStart = outer;
        return left;
      }
    } as unknown as typeof Parser,
);

/** A file runs as the body of a function, so it may use `return`, or `await` as a name. */
export const GRAMMAR: Options = {
  ecmaVersion: 2025,
  sourceType: 'commonjs',
  allowImportExportEverywhere: true,
  checkPrivateFields: false,
};

/** The one place that knows the words of the two parsers. */
function unparsable(error: unknown, text: string, isTypeScript: boolean): Unparsable {
  const message = messageOf(error)
    .replace(/ \(\d+:\d+\)$/, '')
    .replace('Assigning to rvalue', 'only a variable or a property can be assigned to. To compare, write ===');
  // Firefox reports a full stack as an InternalError.
  const isOverflow = error instanceof RangeError || (error as Error).name === 'InternalError';
  if (isOverflow || message.startsWith('Not enough stack space')) return new Unparsable('too-deep');
  const { pos } = error as { pos?: number };
  const line = pos === undefined ? undefined : lineFinder(text)(pos);
  if (message.endsWith('expected ","')) return new Unparsable('comma-expected', message, line, isTypeScript);
  return new Unparsable(message === 'Unexpected token' ? 'unexpected-token' : 'other', message, line, isTypeScript);
}

/** JavaScript loses its types too, so that a file's name never changes its meaning. Throws an `Unparsable`. */
export function parseFile(text: string): Tree {
  let code: string | undefined;
  try {
    ({ code } = transform(metered(text.replace(/^#!/, '//')), {
      transforms: ['typescript'],
      disableESTransforms: true,
      keepUnusedImports: true,
    }));
    const program: Program = Reader.parse(code, GRAMMAR);
    return { code, nodes: nodesOf(program), lineAt: lineFinder(code) };
  } catch (error) {
    throw unparsable(error, code ?? text, code !== undefined);
  }
}
