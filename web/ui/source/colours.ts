// The colours of a file's text. A stranger's file may be vast or tangled, so it is parsed a little at a time.
import { highlightTree, tagHighlighter, tags } from '@lezer/highlight';
import { parser } from '@lezer/javascript';

/** The rest of a longer file stays plain. */
const MOST_COLOURED = 256 * 1024;
const SLICE_MS = 8;

const KINDS = [
  { class: 'tok-keyword', tag: tags.keyword },
  { class: 'tok-string', tag: [tags.string, tags.regexp] },
  { class: 'tok-number', tag: [tags.number, tags.bool, tags.null] },
  { class: 'tok-propertyName', tag: tags.propertyName },
  { class: 'tok-typeName', tag: tags.typeName },
  { class: 'tok-comment', tag: tags.comment },
];
const highlighter = tagHighlighter(KINDS.map(({ tag }, index) => ({ tag, class: String(index + 1) })));

/** For each character, an index into `classes`. */
export interface Colours {
  of: Uint8Array;
  classes: (string | undefined)[];
}

export async function coloursOf(path: string, text: string): Promise<Colours> {
  // These end a comment for the sandbox, but not for this grammar.
  const code = text.slice(0, MOST_COLOURED).replace(/[\r\u2028\u2029]/g, '\n');
  const top = /\.json$/i.test(path) ? 'SingleExpression' : 'Script';
  const parse = parser.configure({ dialect: 'ts', top }).startParse(code);
  let tree = parse.advance();
  for (let until = performance.now() + SLICE_MS; !tree; tree = parse.advance()) {
    if (performance.now() < until) continue;
    await new Promise((resolve) => setTimeout(resolve));
    until = performance.now() + SLICE_MS;
  }
  const of = new Uint8Array(code.length);
  highlightTree(tree, highlighter, (from, to, kinds) => of.fill(Number(kinds.split(' ').at(-1)), from, to));
  return { of, classes: [undefined, ...KINDS.map((kind) => kind.class)] };
}
