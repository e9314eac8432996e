// The query of a page's address holds the screen and the variant. A plus sign in it is a plus sign, never a space.
export type Query = Readonly<Record<string, string | undefined>>;

export function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function readQuery(search: string): Query {
  const pairs = search
    .replace(/^\?/, '')
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [name, ...value] = pair.split('=');
      return [name === 'variant' ? 'v' : decode(name), decode(value.join('='))];
    });
  return Object.fromEntries(pairs);
}

/** The name of the screen at an address. Two screens have a path of their own, at which the server gives the same page. */
export function screenOf(path: string, query: Query): string {
  const page = /\/(mod|admin)$/.exec(path)?.[1];
  if (page) return page;
  if (query.dev !== undefined) return 'dev';
  if (query.replay !== undefined) return 'replay';
  if (query.room) return 'room';
  if (query.match) return 'match';
  return query.screen ?? (query.v ? 'play' : 'lobby');
}
