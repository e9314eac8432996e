import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { PluginFault, Refusal } from '../../core/errors.ts';
import { earlierId } from '../../core/export/files.ts';
import { assetsNeededBy, checkGameId, exportedGame, gameIdOf } from '../../core/export/game.ts';
import { listingOf } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { isPath, parseVariant, printVariant } from '../../core/stack/variant.ts';
import { Session } from '../../core/timeline/session.ts';
import { DIST, SHIPPED_PLUGINS, sandbox } from '../package.ts';
import { assetsOf } from '../plugins/assets.ts';
import { resolveLocal, shippedCatalogue } from '../plugins/catalogue.ts';
import { loadPlugin } from '../plugins/files.ts';
import { prebuiltIds } from '../plugins/prebuilt.ts';
import { withReplacements } from '../plugins/replace.ts';
import { inspect, targetAt, write } from './export-target.ts';
import { catalogueFor, pluginsFolder, pluginsOption } from './options.ts';
import { printable } from './report.ts';

interface ExportOptions {
  out: string;
  title?: string;
  id?: string;
  force?: boolean;
  plugins?: string;
}

/** The variant with an id for each path, as the author's folders are no business of the players'. */
function openVariant(given: string, folder: string | undefined) {
  const catalogue = catalogueFor(folder);
  const { result } = new Session(sandbox(), resolveLocal(given, catalogue), { seed: 1 });
  if (result?.fault) throw new PluginFault(result.fault);
  const byPath = new Map<string, LoadedPlugin>();
  // Two authors may well give their plugins one id, and what tells those apart is where they lie.
  const homes: string[] = [];
  const parts = parseVariant(given).map((part) => {
    if (!isPath(part.name)) {
      if (!prebuiltIds().has(part.name)) homes.push(realpathSync(pluginsFolder(folder) ?? SHIPPED_PLUGINS));
      return part;
    }
    const plugin = loadPlugin(part.name);
    byPath.set(plugin.manifest.id, plugin);
    homes.push(realpathSync(part.name));
    return { ...part, name: plugin.manifest.id };
  });
  const plugins = withReplacements(catalogue.plugins, byPath);
  const last = parts.findLast(({ name }) => !plugins.get(name)?.manifest.skin) ?? parts[0];
  const id = gameIdOf(last.name, [parts.map(({ name, options }) => [name, options]), homes]);
  return { id, variant: printVariant(parts), plugins };
}

async function exportGame(given: string, { out, title, id, force = false, plugins: folder }: ExportOptions) {
  if (!out.trim())
    throw new Refusal('wrong-value', { field: 'out' }, '--out must name a folder, a FILE.html or a FILE.zip.');
  const target = targetAt(out);
  const earlier = inspect(target, force);
  const { plugins, ...named } = openVariant(given, folder);
  const skins = [...shippedCatalogue().plugins.values()].filter(({ manifest }) => manifest.skin);
  const usual = await exportedGame({
    ...named,
    resolve: (each) => resolveVariant(each, plugins),
    find: (each) => plugins.get(each)?.manifest,
    skins: skins.map(listingOf),
  });
  const game = {
    ...usual,
    id: checkGameId(id ?? (earlier && earlierId(earlier, usual)) ?? usual.id),
    title: title?.trim() || usual.title,
  };
  const needed = assetsNeededBy(game);
  const bytes = write(target, {
    kit: JSON.parse(readFileSync(join(DIST, 'web', 'export.json'), 'utf8')),
    sandbox: readFileSync(join(DIST, 'sandbox.wasm')),
    game,
    assets: new Map([...assetsOf([...skins, ...plugins.values()])].filter(([hash]) => needed.includes(hash))),
  });
  console.log(
    printable(`Exported ${game.title} to ${out} (${(bytes / 2 ** 20).toFixed(1)} MB). ${target.advice}
Players' progress and bests are kept under its id. To keep them when you export from elsewhere, add --id ${game.id}`),
  );
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write a game as a site, one file or a zip that plays with no server')
    .argument('<variant>', 'such as guideline+pentominoes+./my-rule.ts:bonus=50')
    .requiredOption('--out <path>', 'a folder, a FILE.html that opens from disk, or a FILE.zip for itch.io')
    .option('--title <text>', "the game's title (default: the names of its plugins)")
    .option(
      '--id <id>',
      "what players' progress and bests are kept under (default: that of the export it replaces, or one made from the variant)",
    )
    .option('--force', 'replace a file that no export made')
    .addOption(pluginsOption())
    .action(exportGame);
}
