import type { Command } from 'commander';
import { listingOf } from '../../core/stack/listing.ts';
import { catalogueFor, pluginsOption } from './options.ts';
import { printable } from './report.ts';

export function addList(program: Command): void {
  program
    .command('list')
    .description('list the plugins that a variant can name')
    .option('--json', 'print JSON')
    .addOption(pluginsOption())
    .action(({ json, plugins }: { json?: boolean; plugins?: string }) => {
      const listings = [...catalogueFor(plugins).plugins.values()].map(listingOf);
      if (json) {
        console.log(JSON.stringify(listings));
        return;
      }
      const width = Math.max(...listings.map(({ id }) => id.length));
      for (const { id, playable, role, skin, description } of listings) {
        const kind = skin ? 'skin' : playable ? 'game' : (role ?? 'modifier');
        console.log(`${id.padEnd(width)}  ${kind.padEnd(10)}  ${printable(description)}`.trimEnd());
      }
    });
}
