// CodeMirror, as the studio has it. Its colours are in studio.css.

import { autocompletion, type CompletionContext, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { localCompletionSource, typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import type { Extension } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  tooltips,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { REORDERING } from '../../../../core/reveal.ts';
import { complete, explain, type Knowledge } from './complete.ts';

export interface Wiring {
  knowledge(): Knowledge;
  onChange(text: string): void;
  onPlay(): void;
}

function docsOnHover({ knowledge }: Wiring): Extension {
  return hoverTooltip(({ state }, position) => {
    const found = explain(state, position, knowledge());
    if (!found) return null;
    const dom = Object.assign(document.createElement('div'), { className: 'api-doc' });
    const signature = `${found.name}${found.takes ? '' : ': '}${found.type}`;
    dom.append(Object.assign(document.createElement('code'), { textContent: signature }), found.doc ?? '');
    return { pos: found.from, end: found.from + found.name.length, create: () => ({ dom }) };
  });
}

export function extensionsFor(wiring: Wiring): Extension {
  const suggest = (context: CompletionContext) =>
    complete(context, wiring.knowledge()) ?? localCompletionSource(context);
  return [
    typescriptLanguage,
    syntaxHighlighting(classHighlighter),
    lintGutter(),
    lineNumbers(),
    highlightActiveLine(),
    highlightSpecialChars({ addSpecialChars: REORDERING }),
    highlightSelectionMatches(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ override: [suggest], icons: false }),
    docsOnHover(wiring),
    tooltips({ position: 'fixed' }),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': 'Code', tabindex: '0' }),
    EditorView.updateListener.of((update) => update.docChanged && wiring.onChange(update.state.doc.toString())),
    keymap.of([
      { key: 'Mod-Enter', run: () => wiring.onPlay() ?? true },
      // Every change is saved already, and the browser would offer to save the page.
      { key: 'Mod-s', run: () => true },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      indentWithTab,
    ]),
  ];
}
