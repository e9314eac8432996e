// Things that a test needs and a machine may lack. A test that lacks one skips, and says why.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from '../../host/package.ts';

/** Calls the test's own `skip`. Under MINOSMITH_NO_SKIPS, a program that is missing is a failure instead. */
export function needProgram(context, names: string[], advice: string): string {
  if (context.task.file.projectName === 'quick')
    throw new Error(`A quick test cannot need ${names.at(-1)}: end its file's name in .slow.test.ts.`);
  const path = findProgram(names);
  if (path) return path;
  if (process.env.MINOSMITH_NO_SKIPS) throw new Error(advice);
  console.warn(`Skipped "${context.task.name}": ${advice}`);
  return context.skip(advice);
}

export function findProgram(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => [name, ...folders.map((folder) => join(folder, name))])
    .find((path) => existsSync(path));
}

/** A file of the outside reference cases, which a clone does not include. */
export function needReference(context, name: string): string {
  const path = join(ROOT, '..', 'shared', name);
  if (existsSync(path)) return readFileSync(path, 'utf8');
  const note = `the reference file ${name} is not beside this checkout`;
  console.warn(`Skipped "${context.task.name}": ${note}.`);
  return context.skip(note);
}
