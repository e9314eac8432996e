// The studio's things in localStorage, each a JSON object with a version.
import * as check from '../../../core/check.ts';
import { messageOf, Refusal } from '../../../core/errors.ts';

export const VERSION = 1;

export const STORAGE_FULL =
  "This browser's storage is full or turned off. Download your work before you close the page.";

export type Tell = (notice: string) => void;

export function parseStored(text: string): Record<string, unknown> {
  const stored = check.record(JSON.parse(text), 'it');
  if (stored.version !== VERSION)
    throw new Refusal(
      'other-version',
      { what: 'drafts', known: VERSION },
      `its version is ${check.describeValue(stored.version)}, and this studio reads ${VERSION}.`,
    );
  return stored;
}

/** Storage may be forbidden, full or damaged. None of that stops the studio, and each is told. */
export class StudioStorage {
  constructor(
    private readonly storage: () => Storage,
    private readonly tell: Tell,
  ) {}

  keys(prefix: string): string[] {
    try {
      const storage = this.storage();
      return Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '').filter((key) =>
        key.startsWith(prefix),
      );
    } catch {
      return [];
    }
  }

  /** Whether anything that is stored has this text in it, even what could not be read. */
  mentions(text: string): boolean {
    const storage = this.storage();
    return this.keys('').some((key) => storage.getItem(key)?.includes(text));
  }

  /** What cannot be read is moved aside, where no later write replaces it. */
  read<T>(key: string, what: string, checkFields: (stored: Record<string, unknown>) => T): T | undefined {
    const text = this.keys(key).includes(key) ? this.storage().getItem(key) : null;
    try {
      return text === null ? undefined : checkFields(parseStored(text));
    } catch (error) {
      const aside = `unreadable.${Date.now()}.${key}`;
      const moved = this.put(aside, text ?? '');
      if (moved) this.remove(key);
      const why = error instanceof Refusal ? messageOf(error) : 'it is damaged.';
      this.tell(`${what} could not be read: ${why} Its text is kept in local storage as "${moved ? aside : key}".`);
      return undefined;
    }
  }

  /** Tells `hear` of each key under `prefix` that another page may have written. Returns a function that stops it. */
  watch(prefix: string, hear: (key: string) => void): () => void {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    addEventListener('storage', ({ key }) => key?.startsWith(prefix) && hear(key), options);
    // A page that Back brings out of the browser's cache has heard of no change.
    addEventListener('pageshow', () => this.keys(prefix).forEach(hear), options);
    return () => controller.abort();
  }

  write(key: string, fields: object): void {
    if (!this.put(key, JSON.stringify({ version: VERSION, ...fields }))) this.tell(STORAGE_FULL);
  }

  remove(key: string): void {
    if (this.keys(key).includes(key)) this.storage().removeItem(key);
  }

  private put(key: string, text: string): boolean {
    try {
      this.storage().setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }
}
