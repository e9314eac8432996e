import type { JSX } from 'preact';
import type { PluginSource } from '../../../core/stack/source.ts';

/** Characters that reorder the text around them, by which code can look other than it runs. */
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;

function revealed(text: string): string {
  return text.replace(REORDERING, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

/** Every file of a plugin, the entry first. Long lines wrap, so that nothing hides off to the side. */
export function Source({ source: { entry, files } }: { source: PluginSource }): JSX.Element {
  return (
    <>
      {[...new Set([entry, ...Object.keys(files)])].map((path) => (
        <details class="source" key={path} open>
          <summary>{revealed(path)}</summary>
          <pre>{revealed(files[path])}</pre>
        </details>
      ))}
    </>
  );
}
