import { existsSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../../core/errors.ts';
import { databaseOption, dataOption } from './serve.ts';

/** In a folder, the copy is named for its time in UTC. */
function fileAt(path: string): string {
  const isFolder = path.endsWith('/') || path.endsWith(sep) || (existsSync(path) && statSync(path).isDirectory());
  return isFolder ? join(path, `minosmith-${new Date().toISOString().replace(/[:.]/g, '-')}.db`) : path;
}

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description("copy a server's database to one file, even while it runs")
    .argument('<path>', 'the file to write, or a folder for a file that is named for its time')
    .addOption(dataOption())
    .addOption(databaseOption())
    .option('--force', 'replace the file if there is one')
    .action(async (path: string, { data, database, force }: { data: string; database?: string; force?: boolean }) => {
      const file = fileAt(path);
      if (existsSync(file) && !force)
        throw new Refusal(
          'duplicate',
          { what: 'file', name: file },
          `${file} is already there. Add --force to replace it.`,
        );
      if (database) await (await import('../store/move.ts')).backUpPostgres(database, file);
      else await (await import('../store/sqlite.ts')).backUp(data, file);
      console.log(`Backed up to ${file}`);
    });
}
