import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Command } from 'commander';
import type { ModPage } from '../../core/api/mods.ts';
import { isExpected, messageOf, Refusal } from '../../core/errors.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import { assetsOf, keepAssets } from '../plugins/assets.ts';
import { openCatalogue } from '../plugins/catalogue.ts';
import { readPlugin } from '../plugins/files.ts';
import { checkPortable } from '../plugins/portable.ts';
import { downloadAssets, writeAssets } from './download-assets.ts';
import { pluginsFolder, pluginsOption } from './options.ts';
import { Remote, webAddress } from './remote.ts';

const EXAMPLE = 'https://example.com/mod?id=fog';

/** Under a watchdog, as it is a stranger's. */
async function load(source: PluginSource): Promise<LoadedPlugin> {
  const { Pool } = await import('../workers/pool.ts');
  const pool = new Pool({ purpose: 'load this mod', threads: 1, queue: 0 });
  return pool.run('load', source, 30_000).finally(() => pool.close());
}

/** From the address of a mod's page, or of its JSON. With a hash in it, only that version will do. */
async function download({ origin, pathname, searchParams }: URL): Promise<LoadedPlugin> {
  const [, root, inPath] = /^(.*?\/)(?:mod|(?:api\/)?mods\/([^/]+))\/?$/.exec(pathname) ?? [];
  const id = inPath ?? searchParams.get('id');
  if (!root || !id)
    throw new Refusal(
      'wrong-value',
      { field: 'address' },
      `That is not the address of a mod's page, such as ${EXAMPLE}.`,
    );
  const pinned = searchParams.get('hash');
  const path = `api/mods/${encodeURIComponent(id)}${pinned ? `?hash=${encodeURIComponent(pinned)}` : ''}`;
  const remote = new Remote(origin + root);
  const page = await remote.ask<Partial<ModPage>>('GET', path);
  const plugin = await load(checkPortable(page.source));
  if (plugin.hash !== (pinned ?? page.listing?.hash))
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

/** Written under a name that no scan looks at and then moved, so that a running server never sees half of it. */
function install({ source, hash, manifest: { id } }: LoadedPlugin, folder: string, force: boolean): string {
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
    renameSync(staged, target);
    return target;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

export function addAdd(program: Command): void {
  program
    .command('add')
    .description('copy a mod from a server into the plugins folder, checking its hash')
    .argument('<url>', `the mod's page, such as ${EXAMPLE}`, webAddress)
    .addOption(pluginsOption())
    .option('--force', 'replace or shadow a plugin that has its id')
    .action(async (url: URL, { plugins, force = false }: { plugins?: string; force?: boolean }) => {
      const plugin = await download(url);
      const { id, use, base } = plugin.manifest;
      const folder = pluginsFolder(plugins) ?? 'plugins';
      const known = openCatalogue(existsSync(folder) ? folder : undefined).plugins;
      if (known.get(id)?.hash === plugin.hash) return console.log(`You already have this version of "${id}".`);
      if (known.has(id) && !force)
        throw new Refusal(
          'duplicate',
          { what: 'plugin', name: id },
          `You already have another plugin named "${id}". Add --force to use this one instead.`,
        );
      try {
        console.log(`Added "${id}" (${plugin.hash.slice(0, 12)}) as ${install(plugin, folder, force)}`);
      } catch (error) {
        throw isExpected(error)
          ? error
          : new Refusal('cannot-write', { path: folder }, `Cannot add "${id}" to ${folder}: ${messageOf(error)}`);
      }
      for (const needed of [...use.map(([name]) => name), ...(base ? [base] : [])])
        if (!known.has(needed)) console.error(`It needs "${needed}", which you do not have. Add that too.`);
    });
}
