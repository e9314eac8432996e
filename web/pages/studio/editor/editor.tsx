import { type Diagnostic, forEachDiagnostic, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { normalizeText } from '../../../../core/compiler/text.ts';
import type { TypeProblem } from '../language/messages.ts';
import type { OpenFile } from './assist.ts';
import { extensionsFor } from './setup.ts';

/** Each file keeps its own cursor and history. */
interface Props extends OpenFile {
  text: string;
  /** A mistake in this file. */
  mark?: { line?: number; reason: string };
  /** Of this very text. Missing while it is being checked, and then the old marks stay. */
  problems?: readonly TypeProblem[];
  /** The cursor goes to it, each time that it is another object. */
  goal?: { from: number };
  onChange(text: string): void;
  onPlay(): void;
}

/** A fault, which stops the game, is an 'error'. A type error is a 'warning'. */
function replaceMarks(view: EditorView, severity: 'error' | 'warning', marks: Omit<Diagnostic, 'severity'>[]): void {
  const all: Diagnostic[] = marks.map(({ from, to, message }) => ({ from, to, message, severity }));
  forEachDiagnostic(view.state, (other, from, to) => other.severity !== severity && all.push({ ...other, from, to }));
  view.dispatch(setDiagnostics(view.state, all));
}

export function Editor(props: Props): JSX.Element {
  const { path, text, mark, problems, goal } = props;
  const box = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const view = useMemo(() => new EditorView(), []);
  const states = useMemo(() => new Map<string, EditorState>(), []);
  const extensions = useMemo(
    () =>
      extensionsFor({
        file: () => latest.current,
        onChange: (changed) => changed !== latest.current.text && latest.current.onChange(changed),
        onPlay: () => latest.current.onPlay(),
      }),
    [],
  );

  useLayoutEffect(() => {
    box.current?.append(view.dom);
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => {
    view.setState(states.get(path) ?? EditorState.create({ doc: normalizeText(text), extensions }));
    return () => void states.set(path, view.state);
  }, [path]);
  // The text differs only when another tab has changed the draft.
  useLayoutEffect(() => {
    const { doc } = view.state;
    const insert = normalizeText(text);
    if (doc.toString() !== text && doc.toString() !== insert)
      view.dispatch({ changes: { from: 0, to: doc.length, insert } });
  }, [path, text]);
  useLayoutEffect(() => {
    const { doc } = view.state;
    const { from, to, text: code } = doc.line(Math.min(Math.max(mark?.line ?? 1, 1), doc.lines));
    const start = from + code.length - code.trimStart().length;
    replaceMarks(view, 'error', mark ? [{ from: start, to, message: mark.reason }] : []);
  }, [path, mark]);
  useLayoutEffect(() => {
    const own = problems?.filter((problem) => problem.path === path && problem.to <= view.state.doc.length);
    if (own) replaceMarks(view, 'warning', own);
  }, [path, problems]);
  useLayoutEffect(() => {
    if (!goal) return;
    view.dispatch({ selection: { anchor: Math.min(goal.from, view.state.doc.length) }, scrollIntoView: true });
    view.focus();
  }, [goal]);
  return <div class="editor" ref={box} />;
}
