import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { PublishReply } from '../../core/api/mods.ts';
import type { SiteInfo } from '../../core/api/site.ts';
import { Refusal } from '../../core/errors.ts';
import { readCandidate } from '../plugins/catalogue.ts';
import { readPlugin } from '../plugins/files.ts';
import { pluginsFolder, pluginsOption } from './options.ts';
import { signIn } from './publish-identity.ts';
import { Publisher, pluginsNear } from './publisher.ts';
import { Remote, serverOption, siteRoot } from './remote.ts';
import { printable } from './report.ts';

interface Options {
  to: string;
  name?: string;
  recover?: string;
  plugins?: string;
  json?: boolean;
}

function describe({ id, version, pins = [] }: PublishReply, url: string): string {
  const what = `version ${version.number} of "${id}" (${version.hash.slice(0, 12)})`;
  const said =
    version.state === 'approved'
      ? `Published ${what}: ${url}`
      : `Sent ${what}. It is waiting for the host's review, and will then be at ${url}`;
  const lines = pins.map(({ id, hash, newer }) => {
    return `  It is pinned to ${id}@${hash.slice(0, 12)}.${newer ? ` A newer one is on offer: ${id}@${newer.hash.slice(0, 12)}.` : ''}`;
  });
  return printable([said, ...lines].join('\n'));
}

export function addPublish(program: Command): void {
  program
    .command('publish')
    .description('send a plugin to a server, with those of yours that it uses; the server checks each first')
    .argument('<path>', "a plugin's file or folder")
    .addOption(serverOption())
    .addOption(new Option('--name <name>', 'your name on that server').env('MINOSMITH_NAME'))
    .addOption(
      new Option('--recover <code>', 'publish as the player with this recovery code').env('MINOSMITH_RECOVERY_CODE'),
    )
    .addOption(pluginsOption())
    .option('--json', 'print JSON')
    .action(async (path: string, options: Options) => {
      const { source } = readPlugin(path);
      const remote = new Remote(await siteRoot(options.to));
      const { publishing } = await remote.ask<SiteInfo>('GET', 'api/site');
      if (publishing === 'closed')
        throw new Refusal('not-allowed', { action: 'publish' }, 'Publishing is closed on this server.');
      const player = await signIn(remote, options);
      const urlOf = (id: string): string => `${remote.root}mod?id=${id}`;
      const dataOf = ({ id, version, pins }: PublishReply) => ({ id, ...version, url: urlOf(id), pins });
      const sent: PublishReply[] = [];
      const publisher = new Publisher(remote, player, pluginsNear(resolve(path), pluginsFolder(options.plugins)), {
        sent(reply) {
          sent.push(reply);
          if (!options.json) console.log(describe(reply, urlOf(reply.id)));
        },
        note: (text) => console.error(text),
      });
      // If it does not load, the server says why.
      const { plugin } = readCandidate(path);
      if (plugin) await publisher.sendUnder(plugin);
      const reply = await publisher.send(source);
      const data = { ...dataOf(reply), ...(sent.length > 0 && { sent: sent.map(dataOf) }) };
      console.log(options.json ? JSON.stringify(data) : describe(reply, urlOf(reply.id)));
    });
}
