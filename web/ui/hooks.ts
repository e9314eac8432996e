import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

/** A value that outlives any screen. */
export class Observable<T> {
  readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  change(change: Partial<T>): void {
    this.value = { ...this.value, ...change };
    for (const listener of this.listeners) listener(this.value);
  }
}

export function useObservable<T>(observable: Observable<T>): T {
  const [, redraw] = useState(observable.value);
  useLayoutEffect(() => {
    redraw(observable.value);
    observable.listeners.add(redraw);
    return () => void observable.listeners.delete(redraw);
  }, [observable]);
  return observable.value;
}

/** The server writes the host's name for the site into the page. */
export function siteName(): string {
  return document.querySelector<HTMLMetaElement>('meta[name=application-name]')?.content ?? 'Minosmith';
}

export function useTitle(title: string): void {
  useEffect(() => {
    // An exported page keeps its game's title.
    if (import.meta.exported) return;
    document.title = `${title} · ${siteName()}`;
    return () => {
      document.title = siteName();
    };
  }, [title]);
}
