import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { DIST } from '../../host/package.ts';
import { folderWith } from './files.ts';

const CLI = join(DIST, 'cli.js');

/** Runs the built command to its end, by default in an empty folder. `under` is a command that runs it. */
export function minosmith(args: string[], { cwd = folderWith(), env = {}, cli = CLI, under = [] } = {}) {
  const [program, ...rest] = [...under, process.execPath, cli, ...args];
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    execFile(program, rest, options, (error, stdout, stderr) => {
      resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr });
    });
  });
}

/** Starts a command that serves, on a free loopback port unless `args` names one, and waits for its address. */
export async function startServer(
  args: string[] = [],
  { cwd = folderWith(), env = {}, cli = CLI, command = 'serve', under = [] } = {},
) {
  const [program, ...rest] = [...under, process.execPath, cli, command, '--port', '0', ...args];
  const child = spawn(program, rest, {
    cwd,
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output);
        if (address) resolve(address[0]);
      });
    }
    exited.then(() => reject(new Error(`The server exited:\n${output}`)));
  });
  return {
    url,
    child,
    output: () => output,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
