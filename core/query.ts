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
