#!/usr/bin/env node
import { Command } from 'commander';
import { errorToData, isExpected } from '../../core/errors.ts';
import { VERSION } from '../package.ts';
import { addAdd } from './add.ts';
import { addressLimit, requireRoomToServe } from './address-space.ts';
import { addAdmin } from './admin.ts';
import { addBackup } from './backup.ts';
import { addCheck } from './check.ts';
import { addDev } from './dev.ts';
import { addExport } from './export.ts';
import { addList } from './list.ts';
import { addMatch } from './match.ts';
import { addMigrate } from './migrate.ts';
import { addNew } from './new.ts';
import { addPublish } from './publish.ts';
import { printable } from './report.ts';
import { addRun } from './run.ts';
import { addServe } from './serve.ts';
import { addVerify } from './verify.ts';
import { addWorker } from './worker.ts';

const program = new Command('minosmith')
  .description('A falling-block game whose pieces, rotation rules and scoring all come from sandboxed plugins.')
  .version(VERSION)
  .showHelpAfterError('Add --help to see the options.');

addServe(program);
addList(program);
addRun(program);
addVerify(program);
addMatch(program);
addPublish(program);
addAdd(program);
addAdmin(program);
addBackup(program);
addMigrate(program);
addWorker(program);
addNew(program);
addDev(program);
addCheck(program);
addExport(program);

// A reader such as `head` may stop listening.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// An empty setting, as from `MINOSMITH_HOST=` or `--host "$UNSET"`, counts as not given.
for (const [name, value] of Object.entries(process.env))
  if (name.startsWith('MINOSMITH_') && !value?.trim()) delete process.env[name];
program.hook('preAction', (_program, command) => {
  for (const option of command.options) {
    const value = command.getOptionValue(option.attributeName());
    if (typeof value === 'string' && !value.trim() && (option.envVar || option.defaultValue) && !option.mandatory)
      command.setOptionValue(
        option.attributeName(),
        (option.envVar && process.env[option.envVar]) ?? option.defaultValue,
      );
  }
});

let json = false;
program.hook('preAction', (_program, command) => {
  json = command.optsWithGlobals().json === true;
  if (['serve', 'worker', 'dev'].includes(command.name())) requireRoomToServe();
});

try {
  await program.parseAsync();
} catch (thrown) {
  const error = (thrown instanceof RangeError && addressLimit()) || thrown;
  console.error(isExpected(error) ? printable(error.message) : error);
  const { code, values } = errorToData(error);
  // Not on standard output, where a script takes whatever it finds for the report.
  if (json) console.error(printable(JSON.stringify({ code, values })));
  process.exitCode = 1;
}
