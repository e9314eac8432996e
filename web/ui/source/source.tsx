import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { reveal } from '../../../core/reveal.ts';
import type { PluginSource } from '../../../core/stack/source.ts';
import { Code } from './code.tsx';
import { filesOf, rowsOf } from './rows.ts';

/** Every file of a plugin, the entry first. */
export function Source({ source }: { source: PluginSource }): JSX.Element {
  const files = useMemo(() => [...filesOf(source).values()].map((file) => ({ ...file, rows: rowsOf(file) })), [source]);
  return (
    <>
      {files.map(({ path, rows }) => (
        <details class="source" key={path} open>
          <summary>{reveal(path)}</summary>
          <Code rows={rows} />
        </details>
      ))}
    </>
  );
}
