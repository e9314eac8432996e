import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Command } from 'commander';
import type { ModPage } from '../../core/api/mods.ts';
import { isExpected, messageOf, Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { needsOf } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import { parseName } from '../../core/stack/variant.ts';
import { assetsOf, keepAssets } from '../plugins/assets.ts';
import { scanFolder, shippedCatalogue } from '../plugins/catalogue.ts';
import { readPlugin } from '../plugins/files.ts';
import { checkPortable } from '../plugins/portable.ts';
import { downloadAssets, writeAssets } from './download-assets.ts';
import { pluginsFolder, pluginsOption } from './options.ts';
import { findPage, modPath, Remote, webAddress } from './remote.ts';

const EXAMPLE = 'https://example.com/mod?id=fog';

/** Under a watchdog, as it is a stranger's. */
async function load(source: PluginSource): Promise<LoadedPlugin> {
  const { Pool } = await import('../workers/pool.ts');
  const pool = new Pool({ purpose: 'load this mod', threads: 1, queue: 0 });
  return pool.run('load', source, 30_000).finally(() => pool.close());
}

/** From the address of a mod's page, or of its JSON. */
function readAddress({ origin, pathname, searchParams }: URL): { remote: Remote; id: string; hash?: string } {
  const [, root, inPath] = /^(.*?\/)(?:mod|(?:api\/)?mods\/([^/]+))\/?$/.exec(pathname) ?? [];
  const id = inPath ?? searchParams.get('id');
  if (!root || !id)
    throw new Refusal(
      'wrong-value',
      { field: 'address' },
      `That is not the address of a mod's page, such as ${EXAMPLE}.`,
    );
  const { name, version } = parseName(id.replace('%40', '@'));
  return { remote: new Remote(origin + root), id: name, hash: searchParams.get('hash') || version };
}

/** With the start of a hash, only that version will do. */
async function download(remote: Remote, page: Partial<ModPage>, id: string, pinned?: string): Promise<LoadedPlugin> {
  const plugin = await load(checkPortable(page.source));
  if (pinned ? !plugin.hash.startsWith(pinned) : plugin.hash !== page.listing?.hash)
    throw new Refusal(
      'damaged',
      { what: 'plugin', name: id },
      `The source of "${id}" does not match its hash, so it was not added.`,
    );
  if (plugin.manifest.id !== id)
    throw new Refusal(
      'damaged',
      { what: 'plugin', name: id },
      `The server sent a plugin named "${plugin.manifest.id}" for "${id}", so it was not added.`,
    );
  keepAssets(plugin.source, await downloadAssets(remote, plugin.source));
  return plugin;
}

type Known = ReadonlyMap<string, LoadedPlugin>;

/** What `plugin` needs and `known` lacks, in the versions that it was published with. */
async function downloadUnder(
  remote: Remote,
  plugin: LoadedPlugin,
  page: Partial<ModPage>,
  known: Known,
  force: boolean,
) {
  const pins = new Map(page.pins?.flatMap(({ id, hash, available }) => (available ? [[id, hash]] : [])));
  const found: LoadedPlugin[] = [];
  const ids = new Set(needsOf(plugin.manifest));
  for (const id of ids) {
    if (id === plugin.manifest.id) continue;
    if (ids.size > 4 * LIMITS.pluginsInStack)
      throw new Refusal(
        'over-limit',
        { what: 'plugins', limit: LIMITS.pluginsInStack },
        'It needs more plugins than a stack holds.',
      );
    const [wanted, had] = [pins.get(id), known.get(id)];
    const differs = had && wanted !== undefined && had.hash !== wanted;
    if (differs && !force)
      console.error(`It was published with another version of "${id}" than yours. Add --force to take that one.`);
    const itsPage = had && !(differs && force) ? undefined : await findPage(remote, id, wanted);
    const fetched = itsPage && (await download(remote, itsPage, id, wanted));
    if (fetched && !wanted && page.pins?.some((pin) => pin.id === id))
      console.error(
        `The version of "${id}" that it was published with is no longer on offer, so it may play differently.`,
      );
    const needed = fetched ?? had;
    if (fetched) found.unshift(fetched);
    if (!needed) console.error(`It needs "${id}", which neither you nor that server has.`);
    for (const below of needed ? needsOf(needed.manifest) : []) ids.add(below);
  }
  return found;
}

/**
 * Written under a name that no scan looks at and then moved, so that a running server never sees half of it. `old` is
 * where the folder has a plugin with its id.
 */
function install(
  { source, hash, manifest: { id } }: LoadedPlugin,
  folder: string,
  force: boolean,
  old?: string,
): string {
  const extension = extname(source.entry);
  const single = Object.keys(source.files).length === 1 && !source.assets;
  const target = join(folder, single ? id + extension : id);
  if (existsSync(target) && !force)
    throw new Refusal(
      'duplicate',
      { what: 'file', name: target },
      `${target} is already there. Add --force to replace it.`,
    );
  mkdirSync(folder, { recursive: true });
  const staging = mkdtempSync(join(folder, '.adding-'));
  const staged = join(staging, basename(target));
  try {
    for (const [path, text] of Object.entries(source.files)) {
      // As a folder with an index it is one plugin, whatever its other files export.
      const file = single ? staged : join(staged, path === source.entry ? `index${extension}` : path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { flag: 'wx' });
    }
    writeAssets(staged, source, assetsOf([{ source }]));
    if (readPlugin(staged).hash !== hash)
      throw new Refusal('damaged', { what: 'plugin', name: id }, `"${id}" does not match its hash once it is written.`);
    for (const name of force ? [basename(target), `${id}.ts`, `${id}.js`] : [])
      if (existsSync(join(folder, name))) renameSync(join(folder, name), join(staging, `old ${name}`));
    if (force && old && existsSync(old)) renameSync(old, join(staging, 'old'));
    renameSync(staged, target);
    return target;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

export function addAdd(program: Command): void {
  program
    .command('add')
    .description('copy a mod and those that it uses from a server into the plugins folder, checking their hashes')
    .argument('<url>', `the mod's page, such as ${EXAMPLE}`, webAddress)
    .addOption(pluginsOption())
    .option('--force', 'replace or shadow plugins that have their ids')
    .action(async (url: URL, { plugins, force = false }: { plugins?: string; force?: boolean }) => {
      const { remote, id, hash } = readAddress(url);
      const page = await remote.ask<Partial<ModPage>>('GET', modPath(id, hash));
      const plugin = await download(remote, page, id, hash);
      const folder = pluginsFolder(plugins) ?? 'plugins';
      const found = new Map<string, { path: string; plugin: LoadedPlugin }>();
      const known = new Map([
        ...shippedCatalogue().plugins,
        ...(statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? scanFolder(folder, found).plugins : []),
      ]);
      const isThere = known.get(id)?.hash === plugin.hash;
      if (known.has(id) && !isThere && !force)
        throw new Refusal(
          'duplicate',
          { what: 'plugin', name: id },
          `You already have another plugin named "${id}". Add --force to use this one instead.`,
        );
      const under = await downloadUnder(remote, plugin, page, known, force);
      try {
        for (const each of isThere ? under : [...under, plugin]) {
          const path = install(each, folder, force, found.get(each.manifest.id)?.path);
          console.log(`Added "${each.manifest.id}" (${each.hash.slice(0, 12)}) as ${path}`);
        }
      } catch (error) {
        throw isExpected(error)
          ? error
          : new Refusal('cannot-write', { path: folder }, `Cannot add "${id}" to ${folder}: ${messageOf(error)}`);
      }
      if (isThere) console.log(`You already have this version of "${id}".`);
    });
}
