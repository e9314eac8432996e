import { type Command, Option } from 'commander';
import type { PublishReply, PublishRequest } from '../../core/api/mods.ts';
import type { SiteInfo } from '../../core/api/site.ts';
import { Refusal } from '../../core/errors.ts';
import { assetsOf } from '../plugins/assets.ts';
import { readPlugin } from '../plugins/files.ts';
import { signIn } from './publish-identity.ts';
import { Remote, serverOption, siteRoot } from './remote.ts';
import { printable } from './report.ts';

export function addPublish(program: Command): void {
  program
    .command('publish')
    .description('send a plugin to a server, which checks it first')
    .argument('<path>', "a plugin's file or folder")
    .addOption(serverOption())
    .addOption(new Option('--name <name>', 'your name on that server').env('MINOSMITH_NAME'))
    .addOption(
      new Option('--recover <code>', 'publish as the player with this recovery code').env('MINOSMITH_RECOVERY_CODE'),
    )
    .option('--json', 'print JSON')
    .action(async (path: string, options: { to: string; name?: string; recover?: string; json?: boolean }) => {
      const { source } = readPlugin(path);
      const encoded = [...assetsOf([{ source }])].map(([hash, bytes]) => [hash, Buffer.from(bytes).toString('base64')]);
      const request: PublishRequest = { source, ...(source.assets && { assets: Object.fromEntries(encoded) }) };
      const remote = new Remote(await siteRoot(options.to));
      const { publishing } = await remote.ask<SiteInfo>('GET', 'api/site');
      if (publishing === 'closed')
        throw new Refusal('not-allowed', { action: 'publish' }, 'Publishing is closed on this server.');
      await signIn(remote, options);
      const { id, version } = await remote.ask<PublishReply>('POST', 'api/mods', request);
      const url = `${remote.root}mod?id=${id}`;
      const what = `version ${version.number} of "${id}" (${version.hash.slice(0, 12)})`;
      const said =
        version.state === 'approved'
          ? `Published ${what}: ${url}`
          : `Sent ${what}. It is waiting for the host's review, and will then be at ${url}`;
      console.log(options.json ? JSON.stringify({ id, ...version, url }) : printable(said));
    });
}
