// The drafts in this browser. Each has a key of its own, so that two tabs never write over each other's.
import * as check from '../../../core/check.ts';
import { Refusal } from '../../../core/errors.ts';
import { checkAssetHashes } from '../../../core/stack/check-source.ts';
import type { PluginSource } from '../../../core/stack/source.ts';
import type { StudioStorage } from './storage.ts';

export const DRAFT_PREFIX = 'minosmith.draft.';

/** What a link carries. It names pictures and sounds by hash, and their bytes are kept apart. */
export interface DraftContent {
  source: PluginSource;
  /** The game to stack it on, if one was chosen. */
  base: string | null;
}

export interface Draft extends DraftContent {
  key: string;
  name: string;
  /** When it was last opened or changed. */
  usedAt: number;
  /** What its last export was given. An empty title stands for the usual one. */
  exported?: { id: string; title: string };
}

/** Size is for the compiler to refuse: a draft that has grown too large must still open. */
export function checkDraftContent(given: Record<string, unknown>): DraftContent {
  const { entry, files, assets, folder } = check.record(given.source, 'source');
  const texts = Object.entries(check.record(files, 'source.files'));
  const source: PluginSource = {
    entry: check.text(entry, 'source.entry', 1000),
    files: Object.fromEntries(texts.map(([path, text]) => [path, check.text(text, 'a file', Infinity)])),
    ...checkAssetHashes(assets, 'source.assets'),
    ...(folder === undefined ? {} : { folder: check.text(folder, 'source.folder', 1000) }),
  };
  if (!Object.hasOwn(source.files, source.entry))
    throw new Refusal('damaged', { what: 'draft' }, 'its first file is missing.');
  return { source, base: given.base === null ? null : check.text(given.base, 'base') };
}

function checkExported(value: unknown): Draft['exported'] {
  const { id, title } = check.record(value, 'exported');
  return { id: check.text(id, 'exported.id'), title: check.text(title, 'exported.title', Infinity) };
}

function textOf({ entry, files, assets }: PluginSource): string {
  return JSON.stringify([entry, files, assets]);
}

export class Drafts {
  /** Most recently used first. */
  all: Draft[] = [];

  constructor(private readonly storage: StudioStorage) {
    for (const key of storage.keys(DRAFT_PREFIX)) this.refresh(key);
  }

  /** Takes up what is stored under `key`, which another tab may have changed. */
  refresh(key: string): void {
    const draft = this.storage.read(key, 'A saved draft', (stored) => ({
      ...checkDraftContent(stored),
      key,
      name: check.text(stored.name, 'name', 2000),
      usedAt: check.number(stored.usedAt, 'usedAt', 0, Number.MAX_SAFE_INTEGER),
      ...(stored.exported !== undefined && { exported: checkExported(stored.exported) }),
    }));
    if (draft) this.keep(draft);
  }

  /** Always a draft of its own, unless the very same one is here already. */
  add(content: DraftContent): Draft {
    const { source, base } = content;
    const text = textOf(source);
    const same = this.all.find((draft) => textOf(draft.source) === text);
    if (same) return this.save({ ...same, base: base ?? same.base });
    const name = this.freeName(source.folder ?? source.entry.replace(/\.\w+$/, ''));
    const key = DRAFT_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join('-');
    return this.save({ source, base, key, name, usedAt: 0 });
  }

  save(changed: Draft): Draft {
    const draft = { ...changed, usedAt: Math.max(Date.now(), (this.all[0]?.usedAt ?? 0) + 1) };
    const { key, ...stored } = draft;
    this.storage.write(key, stored);
    this.keep(draft);
    return draft;
  }

  /** A draft is named after its plugin, with a number if there are several. */
  rename(key: string, id: string): void {
    const draft = this.all.find((each) => each.key === key);
    if (draft && draft.name.replace(/ \d+$/, '') !== id) this.save({ ...draft, name: this.freeName(id) });
  }

  remove(key: string): void {
    this.storage.remove(key);
    this.all = this.all.filter((draft) => draft.key !== key);
  }

  private freeName(stem: string): string {
    let name = stem;
    for (let copy = 2; this.all.some((draft) => draft.name === name); copy++) name = `${stem} ${copy}`;
    return name;
  }

  private keep(draft: Draft): void {
    this.all = [draft, ...this.all.filter(({ key }) => key !== draft.key)].sort((a, b) => b.usedAt - a.usedAt);
  }
}
