// Real PostgreSQL, Redis and nginx on loopback, each in a temporary folder. The benchmarks use this too.
import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { DIST } from '../../host/package.ts';
import { findProgram, needProgram } from './needs.ts';

const DEBIAN = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const PROGRAMS = {
  postgresql: [...versions.map((version) => join(DEBIAN, version, 'bin/initdb')), 'initdb'],
  'redis-server': ['redis-server'],
  nginx: ['/usr/sbin/nginx', 'nginx'],
};
type Program = keyof typeof PROGRAMS;

export const hasServers = (...names: Program[]) => names.every((name) => findProgram(PROGRAMS[name]));

export function needServers(context, ...names: Program[]): void {
  for (const name of names) needProgram(context, PROGRAMS[name], `Install ${name} to test a site that has grown.`);
}

const children = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of children) child.kill('SIGQUIT');
});

/** Below the ports that the system hands out, so that nothing takes it while its server restarts. */
export async function freePort(): Promise<number> {
  const port = randomInt(12_000, 32_000);
  const probe = createServer();
  try {
    await once(probe.listen(port, '127.0.0.1'), 'listening');
  } catch {
    return freePort();
  }
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** A process that can be stopped and started again. It has started once it has printed `ready`. */
async function daemon(program: string, args: string[], ready: RegExp, options = {}) {
  let exited: Promise<unknown>;
  const self = {
    child: undefined as ChildProcess,
    output: '',
    /** Does nothing if it is running. */
    async start() {
      if (children.has(self.child)) return;
      const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
      Object.assign(self, { child, output: '' });
      children.add(child);
      exited = once(child, 'close').finally(() => children.delete(child));
      await new Promise<void>((resolve, reject) => {
        for (const stream of [child.stdout, child.stderr]) {
          stream.on('data', (chunk) => {
            self.output = (self.output + chunk).slice(-100_000);
            if (ready.test(self.output)) resolve();
          });
        }
        exited.then(() => reject(new Error(`${program} exited:\n${self.output}`)), reject);
      });
    },
    /** Returns the exit code. */
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      self.child.kill(signal);
      self.child.kill('SIGCONT');
      return (await exited)[0];
    },
  };
  await self.start();
  return self;
}

function closer(server, folder: string, signal: NodeJS.Signals) {
  return async () => {
    await server.stop(signal);
    rmSync(folder, { recursive: true, force: true });
  };
}

/** SIGQUIT stops it as a crash would. `synced` is for benchmarks: only a power cut could tell the difference. */
export async function startPostgres({ synced = false } = {}) {
  const initdb = findProgram(PROGRAMS.postgresql);
  const cwd = mkdtempSync(join(tmpdir(), 'minosmith-postgres-'));
  // It refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(cwd, user.uid, user.gid);
  const setUp = ['-D', 'data', '-U', 'minosmith', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  await promisify(execFile)(initdb, setUp, { cwd, ...user });
  const port = await freePort();
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-c', `fsync=${synced}`];
  const server = await daemon(join(dirname(initdb), 'postgres'), flags, /ready to accept (read-only )?conn/, {
    cwd,
    ...user,
  });
  const root = `postgres://minosmith@127.0.0.1:${port}`;
  let count = 0;
  return Object.assign(server, {
    folder: join(cwd, 'data'),
    close: closer(server, cwd, 'SIGQUIT'),
    /** Its language sorts "9" before "10", which would scramble any key that was left to it. */
    async newDatabase(): Promise<string> {
      const name = `site_${++count}`;
      const client = new pg.Client(`${root}/postgres`);
      await client.connect();
      await client.query(`create database ${name} template template0 locale_provider icu icu_locale 'en-u-kn'`);
      await client.end();
      return `${root}/${name}`;
    },
  });
}

/** It saves nothing, so a restart empties it. */
export async function startRedis() {
  const cwd = mkdtempSync(join(tmpdir(), 'minosmith-redis-'));
  const port = await freePort();
  const flags = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
  const server = await daemon(findProgram(PROGRAMS['redis-server']), flags, /Ready to accept/, { cwd });
  return Object.assign(server, { url: `redis://127.0.0.1:${port}`, close: closer(server, cwd, 'SIGKILL') });
}

/** Takes the ports in turn, with the settings that docs/scaling.md gives. */
export async function startNginx(ports: number[]) {
  const cwd = mkdtempSync(join(tmpdir(), 'minosmith-nginx-'));
  chmodSync(cwd, 0o755);
  const port = await freePort();
  const kinds = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  writeFileSync(
    join(cwd, 'nginx.conf'),
    `daemon off; pid nginx.pid; error_log stderr notice; events {}
    http {
      access_log off; ${kinds.map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
      upstream minosmith { ${ports.map((each) => `server 127.0.0.1:${each} fail_timeout=2s;`).join(' ')} }
      server {
        listen 127.0.0.1:${port};
        add_header X-Upstream $upstream_addr always;
        location / {
          proxy_pass http://minosmith;
          proxy_http_version 1.1;
          proxy_set_header Host $http_host;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
          proxy_read_timeout 300s;
          client_max_body_size 4m;
        }
      }
    }`,
  );
  const flags = ['-p', cwd, '-c', 'nginx.conf', '-e', 'stderr'];
  const server = await daemon(findProgram(PROGRAMS.nginx), flags, /start worker process/, { cwd });
  return Object.assign(server, { url: `http://127.0.0.1:${port}`, close: closer(server, cwd, 'SIGTERM') });
}

/** The built `serve` or `worker`. */
export function startCommand(args: string[], cwd: string) {
  return daemon(process.execPath, [join(DIST, 'cli.js'), ...args], /Minosmith is /, { cwd });
}

export async function startServe(args: string[], cwd: string) {
  const port = await freePort();
  const server = await startCommand(['serve', '--port', String(port), ...args], cwd);
  return Object.assign(server, { port, url: `http://127.0.0.1:${port}` });
}
