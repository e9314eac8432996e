// What makes this tab the same member after a reload. With storage turned off, it is a new one each time.
const NAME = 'minosmith.roomName';
/** A tab that closes leaves its room and token here, for whichever tab opens that room next. */
const SPARE = 'minosmith.roomSpare';
const BROWSER = 'minosmith.roomBrowser';

/** Undefined where the browser forbids storage. */
export function stored<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function savedName(): string | undefined {
  return stored(() => localStorage.getItem(NAME)) ?? undefined;
}

export function saveName(name: string): void {
  stored(() => localStorage.setItem(NAME, name));
}

function newSecret(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, '0')).join('');
}

/** The same in every tab, so that a room can tell a guest's new tab from a new guest. */
export function browserSecret(): string | undefined {
  return stored(() => {
    const secret = localStorage.getItem(BROWSER) ?? newSecret();
    localStorage.setItem(BROWSER, secret);
    return secret;
  });
}

export function tokenFor(room: string, signal: AbortSignal): string {
  const key = `minosmith.room.${room}`;
  const [spareRoom, spareToken] = stored(() => localStorage.getItem(SPARE))?.split(' ') ?? [];
  const spare = spareRoom === room ? spareToken : undefined;
  const token = stored(() => sessionStorage.getItem(key)) ?? spare ?? newSecret();
  if (token === spare) stored(() => localStorage.removeItem(SPARE));
  stored(() => sessionStorage.setItem(key, token));
  addEventListener('pagehide', () => stored(() => localStorage.setItem(SPARE, `${room} ${token}`)), { signal });
  return token;
}
