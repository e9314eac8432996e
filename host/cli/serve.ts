import type { Command } from 'commander';
import { createApp } from '../server/app.ts';
import { listen } from '../server/listen.ts';
import { catalogueFor, pluginsOption, wholeNumber } from './options.ts';

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the game')
    .option('--port <n>', '0 picks a free port', wholeNumber(0, 65535), 4747)
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .addOption(pluginsOption())
    .option('--data <dir>', 'where the server keeps its data', 'data')
    .action(async ({ port, host, plugins }: { port: number; host: string; plugins?: string }) => {
      const catalogue = catalogueFor(plugins);
      const { url } = await listen(
        createApp(() => catalogue),
        host,
        port,
      );
      console.log(`Minosmith is at ${url}`);
    });
}
