// CodeMirror, as the studio has it. Its colours are in studio.css.

import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import type { Extension } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { REORDERING } from '../../../../core/reveal.ts';
import { assist, type OpenFile } from './assist.ts';

export interface Wiring {
  file(): OpenFile;
  onChange(text: string): void;
  onPlay(): void;
}

export function extensionsFor(wiring: Wiring): Extension {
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
    assist(wiring.file),
    tooltips({ position: 'fixed' }),
    EditorView.lineWrapping,
    // The buttons of a search step through its matches.
    EditorView.editorAttributes.of({ 'data-rapid': '' }),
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
