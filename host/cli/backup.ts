import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { Refusal } from '../../core/errors.ts';
import { dataOption } from './serve.ts';

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description("copy a server's database to one file, even while it runs")
    .argument('<file>', 'where to write the copy')
    .addOption(dataOption())
    .option('--force', 'replace the file if there is one')
    .action(async (file: string, { data, force }: { data: string; force?: boolean }) => {
      if (existsSync(file) && !force) throw new Refusal(`${file} is already there. Add --force to replace it.`);
      (await import('../store/sqlite.ts')).backUp(data, file);
      console.log(`Backed up to ${file}`);
    });
}
