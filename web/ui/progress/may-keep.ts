import type { Stack } from '../../../core/stack/resolve.ts';

/** Spares most games a request, and the code for it. It is false if no plugin's code says `save` or `saved`. */
export function mayKeepProgress({ entries }: Stack): boolean {
  return entries.some(({ plugin }) => plugin.modules.some(({ code }) => /\bsaved?\b/.test(code)));
}
