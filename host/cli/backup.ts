import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { Refusal } from '../../core/errors.ts';
import { databaseOption, dataOption } from './serve.ts';

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description("copy a server's database to one file, even while it runs")
    .argument('<file>', 'where to write the copy')
    .addOption(dataOption())
    .addOption(databaseOption())
    .option('--force', 'replace the file if there is one')
    .action(async (file: string, { data, database, force }: { data: string; database?: string; force?: boolean }) => {
      if (existsSync(file) && !force)
        throw new Refusal(
          'duplicate',
          { what: 'file', name: file },
          `${file} is already there. Add --force to replace it.`,
        );
      if (database) await (await import('../store/move.ts')).backUpPostgres(database, file);
      else (await import('../store/sqlite.ts')).backUp(data, file);
      console.log(`Backed up to ${file}`);
    });
}
