// Most games have no drawings or images, so the code for them is fetched when it is first wanted.
import type * as Art from './art/index.ts';

export type PlacePicture = Art.PlacePicture;

const RETRY_MS = 5000;
const listeners = new Set<() => void>();
let art: typeof Art | undefined;
let isAsked = false;
let arrivals = 0;

function announce(): void {
  arrivals++;
  for (const listener of listeners) listener();
}

/** undefined until it has come. */
export function lazyArt(): typeof Art | undefined {
  if (isAsked) return art;
  isAsked = true;
  import('./art/index.ts').then(
    (module) => {
      art = module;
      art.images.onLoad = announce;
      announce();
    },
    () => setTimeout(() => (isAsked = false), RETRY_MS),
  );
  return undefined;
}

/** Rises when that code or an image has come. What was drawn without it must then be drawn again. */
export function artArrivals(): number {
  return arrivals;
}

/** Returns a function that stops the calls. */
export function watchArt(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
