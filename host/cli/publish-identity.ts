// Who the command line is on each server, kept in the user's config folder.
import { createHash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { MeReply, NameReply } from '../../core/api/site.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import type { Remote } from './remote.ts';
import { printable } from './report.ts';

interface Identity {
  version: 1;
  server: string;
  cookie: string | undefined;
  recoveryCode: string | null;
}

function configFolder(): string {
  const { MINOSMITH_CONFIG, XDG_CONFIG_HOME, APPDATA } = process.env;
  const system = (process.platform === 'win32' && APPDATA) || join(homedir(), '.config');
  return MINOSMITH_CONFIG || join(XDG_CONFIG_HOME || system, 'minosmith');
}

/** A file for each server, so that no server is shown another's secret. */
function fileFor(root: string): string {
  const tag = createHash('sha256').update(root).digest('hex').slice(0, 8);
  return join(configFolder(), 'identities', `${new URL(root).hostname.replace(/[^\w.-]/g, '_')}-${tag}.json`);
}

function read(file: string): Identity | undefined {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  } catch (error) {
    throw new Refusal('cannot-read', { path: file }, `Cannot read your identity in ${file}: ${messageOf(error)}`);
  }
}

function write(file: string, { root, cookie }: Remote, recoveryCode: string | null): void {
  const identity: Identity = { version: 1, server: root, cookie, recoveryCode };
  writeFileSync(`${file}.new`, `${JSON.stringify(identity, null, 2)}\n`, { mode: 0o600 });
  // The one that it replaces may be the only key to some mods.
  if (existsSync(file)) renameSync(file, `${file}.${Date.now()}.old`);
  renameSync(`${file}.new`, file);
}

/** Leaves `remote` holding the cookie of a named player, making one if need be. Gives the player's id. */
export async function signIn(remote: Remote, { name, recover }: { name?: string; recover?: string }): Promise<string> {
  const file = fileFor(remote.root);
  remote.cookie = read(file)?.cookie;
  if (recover !== undefined) {
    await remote.ask('POST', 'api/recover', { code: recover });
    write(file, remote, recover);
  }
  const { player } = await remote.ask<MeReply>('GET', 'api/me');
  if (player?.name && (name ?? player.name) === player.name) return player.id;
  const chosen = name ?? `modder-${randomBytes(3).toString('hex')}`;
  const { player: named, recoveryCode } = await remote.ask<NameReply>('POST', 'api/me', { name: chosen });
  if (recoveryCode === null) return named.id;
  write(file, remote, recoveryCode);
  console.error(printable(`You are "${chosen}" on this server; --name changes that. Your recovery code is in ${file}`));
  return named.id;
}
