// Completion, and a name's type and comment on hover, from the type checker.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from '@codemirror/autocomplete';
import type { EditorState, Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { LanguageClient } from '../language/client.ts';
import type { Explanation, Project } from '../language/messages.ts';

/** The file in the editor. */
export interface OpenFile {
  language: LanguageClient;
  project: Project;
  path: string;
}

/** The editor's text may be a key ahead of the draft's. */
function projectWith({ project, path }: OpenFile, { doc }: EditorState): Project {
  return { ...project, files: { ...project.files, [path]: doc.toString() } };
}

function show({ signature, doc }: Explanation): HTMLElement {
  const dom = Object.assign(document.createElement('div'), { className: 'api-doc' });
  dom.append(Object.assign(document.createElement('code'), { textContent: signature }), doc);
  return dom;
}

async function complete(context: CompletionContext, file: OpenFile): Promise<CompletionResult | null> {
  const { language, path } = file;
  const { state, pos, explicit } = context;
  if (!language.isReady || !(explicit || context.matchBefore(/[\w$.'"]/))) return null;
  const project = projectWith(file, state);
  const found = await language.ask(project, 'complete', path, pos);
  // After a closing quote or a number, Enter must still make a new line.
  const typed = found ? state.sliceDoc(found.from, pos) : '';
  const isAfterQuote = typed === '' && context.matchBefore(/['"]/) && !found?.isText;
  if (!found || (!explicit && (isAfterQuote || context.matchBefore(/(?<![\w$])\d+\.?/)))) return null;
  const isNamed = /^[\w$]*\s*[(:]/.test(state.sliceDoc(pos, state.doc.lineAt(pos).to));
  const options = found.options.map(({ label, rank, hook }): Completion => {
    const info = () =>
      language.ask(project, 'describe', path, pos, label).then((about) => (about ? show(about) : null));
    const option = { label, boost: -rank, info };
    return hook && !isNamed
      ? snippetCompletion(`${label}(${hook}) {\n\t\${}\n},`, { ...option, detail: 'hook' })
      : option;
  });
  return { from: found.from, options, validFor: found.isText ? /^[\w-]*$/ : /^[\w$]*$/ };
}

export function assist(file: () => OpenFile): Extension {
  return [
    autocompletion({ override: [(context) => complete(context, file())], icons: false }),
    hoverTooltip(async ({ state }, position) => {
      const { language, path } = file();
      const found = language.isReady && (await language.ask(projectWith(file(), state), 'explain', path, position));
      return found ? { pos: found.from, end: found.to, create: () => ({ dom: show(found) }) } : null;
    }),
  ];
}
