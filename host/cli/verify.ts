import { readFileSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { compileSource } from '../../core/compiler/compile.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { LARGEST_REPLAY } from '../../core/replay/file.ts';
import { readReplay } from '../../core/replay/read.ts';
import { verifyReplay } from '../../core/replay/verify.ts';
import { sandbox } from '../package.ts';
import { compileInTime } from '../plugins/deadline.ts';
import { printReport } from './report.ts';

function readFile(file: string): Uint8Array {
  try {
    if (statSync(file).size <= LARGEST_REPLAY) return readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT')
      throw new Refusal('not-found', { what: 'file', name: file }, `There is no file at ${file}.`);
    throw new Refusal('cannot-read', { path: file }, `Cannot read ${file}: ${messageOf(error)}`);
  }
  throw new Refusal(
    'over-limit',
    { what: 'replay-bytes', limit: LIMITS.replayBytes },
    `${file} is too large for a replay: the limit is 32 MB, besides 64 MB of pictures and sounds.`,
  );
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('run a replay again, and check that it gives the result that it claims')
    .argument('<file>', 'a replay')
    .option('--json', 'print JSON')
    .action((file: string, { json = false }: { json?: boolean }) => {
      const replay = readReplay(readFile(file));
      const outcome = verifyReplay(
        sandbox(),
        replay,
        () => performance.now(),
        (source) => compileInTime(source.entry, () => compileSource(source)),
      );
      printReport(
        { ...replay, ...outcome, simulationMs: Number(outcome.simulationMs.toFixed(3)) },
        outcome.statStyles ?? {},
        json,
      );
    });
}
