import type { Command } from 'commander';
import { DEFAULT_BASE } from '../plugins/defaults.ts';
import { catalogueFor, pluginsOption } from './options.ts';
import { printable } from './report.ts';

interface CheckOptions {
  json?: boolean;
  base: string;
  plugins?: string;
}

async function check(paths: string[], { json, base, plugins }: CheckOptions): Promise<void> {
  const [{ checkPaths }, { describeCheck, describeFailure }] = await Promise.all([
    import('../dev/check.ts'),
    import('../dev/report.ts'),
  ]);
  const results = [];
  for (const result of checkPaths(paths, catalogueFor(plugins).plugins, base)) {
    results.push(result);
    if (json) continue;
    if (results.length > 1) console.log();
    if (result.games.length > 0) console.log(printable(describeCheck(result)));
    if (!result.ok) console.error(printable(describeFailure(result)));
  }
  const failed = results.filter(({ ok }) => !ok).map(({ path }) => path);
  if (json) console.log(JSON.stringify({ ok: failed.length === 0, plugins: results }));
  else if (results.length > 1) {
    const summary = `${results.length - failed.length} of ${results.length} plugins passed.`;
    console.log(printable(`\n${summary}${failed.length > 0 ? ` Failed: ${failed.join(', ')}` : ''}`));
  }
  if (failed.length > 0) process.exitCode = 1;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('play each plugin with the bot and with random input, and report faults and costs')
    .argument('<paths...>', "a plugin's file or folder, or a folder of plugins")
    .option('--base <variant>', 'the game for a plugin that brings none', DEFAULT_BASE)
    .option('--json', 'print JSON')
    .addOption(pluginsOption())
    .action(check);
}
