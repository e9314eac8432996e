import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../../core/errors.ts';
import { setting } from './serve.ts';

const OUTCOMES = {
  copied: 'Moved, and every row compared. Start the server with --database.',
  same: 'Already moved: the two hold the same rows.',
  outgrown: 'Already moved, and the site on PostgreSQL has gone on since. Nothing was changed.',
};

export function addMigrate(program: Command): void {
  program
    .command('migrate')
    .description('move a site from SQLite to PostgreSQL, and compare the two')
    .requiredOption('--from <dir>', "the server's data folder, which is left as it is")
    .addOption(setting('--to <url>', 'postgres://…').env('MINOSMITH_DATABASE').makeOptionMandatory())
    .action(async ({ from, to }: { from: string; to: string }) => {
      const source = resolve(from, (await import('../store/sqlite.ts')).DATABASE_FILE);
      if (!existsSync(source))
        throw new Refusal(
          'not-found',
          { what: 'database', name: source },
          `There is no database at ${source}. Name the server's data folder with --from.`,
        );
      const { outcome, census } = await (await import('../store/move.ts')).moveSite(from, to);
      if (outcome !== 'outgrown')
        for (const [name, { rows }] of Object.entries(census)) console.log(`${String(rows).padStart(9)}  ${name}`);
      console.log(OUTCOMES[outcome]);
    });
}
