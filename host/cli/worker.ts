import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { wholeNumber } from './options.ts';
import { logLevelOption, setting } from './serve.ts';

export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('verify runs for the servers that share a Redis')
    .addOption(setting('--redis <url>', "redis://…, the same as the servers'").makeOptionMandatory())
    .addOption(
      setting('--workers <n>', 'threads that verify runs')
        .argParser(wholeNumber(1, 256))
        .default(availableParallelism()),
    )
    .addOption(logLevelOption())
    .action(async (settings) => (await import('../redis/work.ts')).work(settings));
}
