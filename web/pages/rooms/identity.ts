// What makes this tab the same member after a reload. With storage turned off, it is a new one each time.
const NAME = 'minosmith.roomName';
/** A tab that closes leaves its room and token here, for whichever tab opens that room next. */
const SPARE = 'minosmith.roomSpare';

function stored<T>(use: () => T): T | undefined {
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

export function tokenFor(room: string, signal: AbortSignal): string {
  const key = `minosmith.room.${room}`;
  const [spareRoom, spareToken] = stored(() => localStorage.getItem(SPARE))?.split(' ') ?? [];
  const spare = spareRoom === room ? spareToken : undefined;
  const fresh = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, '0'));
  const token = stored(() => sessionStorage.getItem(key)) ?? spare ?? fresh.join('');
  if (token === spare) stored(() => localStorage.removeItem(SPARE));
  stored(() => sessionStorage.setItem(key, token));
  addEventListener('pagehide', () => stored(() => localStorage.setItem(SPARE, `${room} ${token}`)), { signal });
  return token;
}
