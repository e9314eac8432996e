// Sends a mod to a server, after those under it that the server does not have yet.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ModPage, PublishReply, PublishRequest } from '../../core/api/mods.ts';
import { CODE_EXTENSION } from '../../core/compiler/paths.ts';
import { isExpected, Refusal } from '../../core/errors.ts';
import { needsOf } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import { assetsOf } from '../plugins/assets.ts';
import { readCandidate, scanFolder } from '../plugins/catalogue.ts';
import { indexOf } from '../plugins/files.ts';
import { findPage, type Remote } from './remote.ts';

type Find = (id: string) => LoadedPlugin | undefined;

/** Looks beside `path`, and then in the plugins folder. Neither is read until it has to be. */
export function pluginsNear(path: string, folder: string | undefined): Find {
  let found: Map<string, LoadedPlugin> | undefined;
  const beside = (): LoadedPlugin[] =>
    readdirSync(dirname(path), { withFileTypes: true }).flatMap((entry) => {
      const file = join(dirname(path), entry.name);
      const isCode = entry.isDirectory() ? indexOf(file) : CODE_EXTENSION.test(file);
      return (isCode && !/^\.|^node_modules$/.test(entry.name) && readCandidate(file).plugin) || [];
    });
  return (id) => {
    found ??= new Map([
      ...(folder && existsSync(folder) ? scanFolder(folder).plugins : []),
      ...beside().map((plugin) => [plugin.manifest.id, plugin] as const),
    ]);
    return found.get(id);
  };
}

export class Publisher {
  private readonly pending: Record<string, string> = {};
  /** Whether each was sent. */
  private readonly met = new Map<string, boolean>();

  constructor(
    private readonly remote: Remote,
    private readonly player: string,
    private readonly find: Find,
    private readonly tell: { sent(reply: PublishReply): void; note(text: string): void },
  ) {}

  send(source: PluginSource): Promise<PublishReply> {
    const encoded = [...assetsOf([{ source }])].map(([hash, bytes]) => [hash, Buffer.from(bytes).toString('base64')]);
    const assets = source.assets && { assets: Object.fromEntries(encoded) };
    return this.remote.ask('POST', 'api/mods', { source, ...assets, pending: this.pending } satisfies PublishRequest);
  }

  /** Whether any was sent. The server says what is wrong with a cycle, or with an id that nobody has. */
  async sendUnder({ manifest }: LoadedPlugin): Promise<boolean> {
    this.met.set(manifest.id, false);
    const needs = needsOf(manifest);
    for (const id of needs) if (!this.met.has(id)) this.met.set(id, await this.supply(id, manifest.versions?.[id]));
    return needs.some((id) => this.met.get(id));
  }

  private async supply(id: string, version = ''): Promise<boolean> {
    const page: ModPage | undefined = await findPage(this.remote, id);
    const local = page?.publisher === null ? undefined : this.find(id);
    if (!local?.hash.startsWith(version)) return false;
    const known = page?.versions.find(({ hash }) => hash === local.hash);
    if (version && known) return false;
    if (
      page &&
      (page.publisher?.id !== this.player || (known && known.state !== 'pending' && known.hash !== page.live))
    ) {
      if (local.hash !== page.live)
        this.tell.note(`Your copy of "${id}" is not the version on offer, which is used instead.`);
      return false;
    }
    if (known?.state === 'pending') this.pending[id] = local.hash;
    if (!(await this.sendUnder(local)) && known) return false;
    const reply = await this.send(local.source).catch((error) => {
      if (!isExpected(error)) throw error;
      throw new Refusal(error.code, error.values, `It uses "${id}", which could not be published. ${error.message}`);
    });
    if (reply.version.state === 'pending') this.pending[id] = local.hash;
    this.tell.sent(reply);
    return true;
  }
}
