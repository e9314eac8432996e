// One zip of a player's download. It is whole before it is sent, so a failure is a refusal and never a broken file.
import { setImmediate } from 'node:timers/promises';
import { NEWEST, type Place } from '../../store/profiles.ts';
import { PACKING_LIMIT_MS } from '../replay-file.ts';
import type { Site } from '../site.ts';
import { type AddFile, addSmallFiles, json, SECTIONS } from './sections.ts';

/** A zip ends with the item that passes any of these. */
const PART_LIMITS = { bytes: 16 * 2 ** 20, files: 2000, ms: 10_000 };

/** Where a zip begins. `part` counts from 1. */
export interface Start extends Place {
  part: number;
  section: number;
}

export const FIRST_PART: Start = { part: 1, section: 0, ...NEWEST };

/** Gives the place of the last item written, or undefined if the section has no more. */
async function addSection(site: Site, player: string, start: Start, add: AddFile, isFull: () => boolean) {
  const [name, itemsAfter] = SECTIONS[start.section];
  const entries: object[] = [];
  let last: Place = { at: start.at, id: start.id };
  let items = await itemsAfter(site, player, last);
  while (items.length > 0 && !isFull()) {
    const [{ at, id, write }, ...rest] = items;
    const entry = await write(add);
    if (entry) entries.push(entry);
    last = { at, id };
    items = rest.length > 0 ? rest : await itemsAfter(site, player, last);
    await setImmediate();
  }
  if (start.part === 1) add(`${name}.json`, json(entries));
  else if (entries.length > 0) add(`${name}-${start.part}.json`, json(entries));
  return items.length > 0 ? last : undefined;
}

export async function writePart(
  site: Site,
  player: string,
  start: Start,
  limits = PART_LIMITS,
): Promise<{ zip: Uint8Array<ArrayBuffer>; next?: Start }> {
  const files: [path: string, content: Uint8Array][] = [];
  const until = performance.now() + limits.ms;
  let bytes = 0;
  const add: AddFile = (path, content) => {
    const data = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    files.push([path, data]);
    bytes += data.length;
  };
  // Every zip takes something, however slow the server is, so that the download ends.
  const isFull = () =>
    files.length > 0 && (bytes >= limits.bytes || files.length >= limits.files || performance.now() >= until);
  if (start.part === 1) await addSmallFiles(site, player, add);
  let next: Start | undefined;
  for (let from = start; from.section < SECTIONS.length && !next; ) {
    const last = await addSection(site, player, from, add, isFull);
    if (last) next = { part: start.part + 1, section: from.section, ...last };
    from = { part: start.part, section: from.section + 1, ...NEWEST };
  }
  return { zip: await site.packer.run('zip', files, PACKING_LIMIT_MS), next };
}
