import { setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { normalizeText } from '../../../../core/compiler/text.ts';
import type { Knowledge } from './complete.ts';
import { extensionsFor } from './setup.ts';

interface Props {
  /** Each file keeps its own cursor and history. */
  path: string;
  text: string;
  /** A mistake in this file. */
  mark?: { line?: number; reason: string };
  knowledge: Knowledge;
  onChange(text: string): void;
  onPlay(): void;
}

export function Editor(props: Props): JSX.Element {
  const { path, text, mark } = props;
  const box = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const view = useMemo(() => new EditorView(), []);
  const states = useMemo(() => new Map<string, EditorState>(), []);
  const extensions = useMemo(
    () =>
      extensionsFor({
        knowledge: () => latest.current.knowledge,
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
    view.dispatch(
      setDiagnostics(view.state, mark ? [{ from: start, to, severity: 'error', message: mark.reason }] : []),
    );
  }, [path, mark]);
  return <div class="editor" ref={box} />;
}
