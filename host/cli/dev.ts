import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { slipWarnings } from '../../core/diagnostics/slips.ts';
import { Refusal } from '../../core/errors.ts';
import { parseVariant } from '../../core/stack/variant.ts';
import { DEFAULT_BASE } from '../plugins/defaults.ts';
import { catalogueFor, pluginsOption, wholeNumber } from './options.ts';
import { printable } from './report.ts';

interface DevOptions {
  port: number;
  host: string;
  variant?: string;
  plugins?: string;
}

async function dev(paths: string[], { port, host, variant, plugins }: DevOptions): Promise<void> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined)
    throw new Refusal('not-found', { what: 'file', name: missing }, `There is no file or folder at ${missing}.`);
  if (variant !== undefined) parseVariant(variant);
  const [{ Workbench }, { watchReads }, { createDevApp }, { listen }] = await Promise.all([
    import('../dev/workbench.ts'),
    import('../dev/watch.ts'),
    import('../dev/app.ts'),
    import('../http/listen.ts'),
  ]);
  const workbench = new Workbench(paths, catalogueFor(plugins), variant);
  const { url } = await listen(createDevApp(workbench), host, port);
  watchReads((touch) => workbench.reload(touch));
  console.log(`Play at ${url}/?dev\nEach save reaches the game at once. Ctrl+C stops.\n`);
  workbench.subscribe((event) => {
    const time = new Date().toTimeString().slice(0, 8);
    if (event.type === 'warnings')
      return console.error(printable(event.warnings.map((text) => `Warning: ${text}`).join('\n')));
    if (event.type === 'error') return console.error(printable(`${time} ${event.message}`));
    console.log(printable(`${time} loaded ${event.stack.variant}`));
    for (const slip of event.stack.entries.flatMap(({ plugin }) => slipWarnings(plugin)))
      console.error(printable(`Warning: ${slip}`));
  });
}

export function addDev(program: Command): void {
  program
    .command('dev')
    .description('play the plugins that you are writing, and reload them on each save')
    .argument('<paths...>', "a plugin's file or folder")
    .option('--variant <variant>', `the game to add them to, with any option values (default: ${DEFAULT_BASE})`)
    .option('--port <n>', '0 picks a free port', wholeNumber(0, 65535), 4748)
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .addOption(pluginsOption())
    .action(dev);
}
