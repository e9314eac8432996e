// Finished matches that wait for the database, a file each. Several processes may share the folder.
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { putInPlace } from './durable.ts';
import { codeOf, isDiskFull } from './errors.ts';
import type { MatchRow } from './matches.ts';

const SPARES = { count: 8, bytes: 128 * 1024 };

const format = z.object({
  version: z.literal(1),
  match: z.object({
    id: z.string(),
    listed: z.number(),
    created_at: z.number(),
    summary: z.string(),
    detail: z.string(),
    players: z.array(z.string().nullable()).optional(),
    ratedIn: z.string().optional(),
  }),
});

export class Spool {
  constructor(readonly folder: string) {}

  async ids(): Promise<string[]> {
    return (await this.names()).flatMap((name) => /^match-(\w+)\.json$/.exec(name)?.[1] ?? []);
  }

  /** Undefined if another process has stored it. */
  async read(id: string): Promise<MatchRow | undefined> {
    try {
      return format.parse(JSON.parse(await readFile(this.fileOf(id), 'utf8'))).match;
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  async write(match: MatchRow): Promise<void> {
    const text = Buffer.from(JSON.stringify({ version: 1, match } satisfies z.infer<typeof format>));
    const partial = `${this.fileOf(match.id)}.partial`;
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    try {
      await writeFile(partial, text, { mode: 0o600 }).catch(async (error) => {
        if (!isDiskFull(error) || text.length > SPARES.bytes || !(await this.overwriteSpare(partial, text)))
          throw error;
      });
      await putInPlace(partial, this.fileOf(match.id));
    } finally {
      await rm(partial, { force: true });
    }
  }

  remove(id: string): Promise<void> {
    return rm(this.fileOf(id), { force: true });
  }

  /** It is kept for the host, and not tried again. */
  setAside(id: string): Promise<void> {
    return rename(this.fileOf(id), `${this.fileOf(id)}.refused`);
  }

  /** Takes some space now, for the matches that end once the disk is full. */
  async reserve(): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const names = await this.names();
    for (let n = 0; n < SPARES.count; n++) {
      if (names.includes(`match-${n}.spare`)) continue;
      const spare = join(this.folder, `match-${n}.spare`);
      await writeFile(spare, Buffer.alloc(SPARES.bytes, ' '), { mode: 0o600 }).catch(async (error) => {
        await rm(spare, { force: true });
        throw error;
      });
    }
  }

  /** Written over in place, as space that was given back could go to whatever is filling the disk. */
  private async overwriteSpare(partial: string, text: Buffer): Promise<boolean> {
    const spare = (await this.names()).find((name) => /^match-\d+\.spare$/.test(name));
    if (!spare) return false;
    await rename(join(this.folder, spare), partial);
    const handle = await open(partial, 'r+');
    await handle
      .writeFile(text)
      .then(() => handle.truncate(text.length))
      .finally(() => handle.close());
    return true;
  }

  private names(): Promise<string[]> {
    return readdir(this.folder).catch((error) => (codeOf(error) === 'ENOENT' ? [] : Promise.reject(error)));
  }

  private fileOf(id: string): string {
    return join(this.folder, `match-${id}.json`);
  }
}
