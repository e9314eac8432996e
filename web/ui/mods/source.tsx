import type { JSX } from 'preact';
import { reveal } from '../../../core/reveal.ts';
import type { PluginSource } from '../../../core/stack/source.ts';

/** Every file of a plugin, the entry first. Long lines wrap, so that nothing hides off to the side. */
export function Source({ source: { entry, files } }: { source: PluginSource }): JSX.Element {
  return (
    <>
      {[...new Set([entry, ...Object.keys(files)])].map((path) => (
        <details class="source" key={path} open>
          <summary>{reveal(path)}</summary>
          <pre>{reveal(files[path])}</pre>
        </details>
      ))}
    </>
  );
}
