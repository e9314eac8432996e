import { type Command, Option } from 'commander';
import { COST_DAYS, type CostList, type PlayerList, type PluginCost, totalOf } from '../../core/api/admin.ts';
import type { ModList, ModPage, ModSummary } from '../../core/api/mods.ts';
import type { Report, ReportPage } from '../../core/api/reports.ts';
import type { BoardPage } from '../../core/api/scores.ts';
import type { Account } from '../../core/api/site.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import { reveal } from '../../core/reveal.ts';
import { columnsOf, printStat } from '../../core/stack/stats.ts';
import { checkPortable } from '../plugins/portable.ts';
import { downloadAssets, writeAssets } from './download-assets.ts';
import { modPath, Remote, serverOption, siteRoot } from './remote.ts';
import { printable } from './report.ts';

type Request = [method: string, path: string, body?: unknown];

const escaped = encodeURIComponent;

function stateOf({ hidden, banned, pins = [] }: ModSummary): string {
  const lacking = pins.filter(({ available }) => !available).map(({ id }) => id);
  if (hidden) return banned ? ' (hidden, as its author is banned: `unban` lifts that)' : ' (hidden)';
  return lacking.length > 0 ? ` (out of the lobby for want of ${lacking.join(', ')})` : '';
}

function describeMod(mod: ModSummary): string {
  const { id, publisher, live, versions } = mod;
  const lines = versions.map(({ number, hash, state }) => `  ${number}  ${hash}  ${hash === live ? 'live' : state}`);
  return [`${id}, by ${publisher?.name ?? 'a deleted player'}${stateOf(mod)}`, ...lines].join('\n');
}

function describeCost(cost: PluginCost): string {
  const parts = Object.entries(cost.seconds).map(([work, seconds]) => `${work} ${seconds.toFixed(1)}`);
  return `${totalOf(cost).toFixed(1).padStart(9)} s  ${cost.id}${cost.hidden ? ' (hidden)' : ''}: ${parts.join(', ')}`;
}

function describeSource({ id, listing, source }: ModPage): string {
  const files = Object.entries(source.files).flatMap(([path, text]) => [`// ${path}`, text]);
  const assets = Object.entries(source.assets ?? {}).map(([path, hash]) => `// ${path} ${hash}`);
  return reveal([`// ${id} ${listing.hash}`, ...files, ...assets].join('\n')).replaceAll('\r\n', '\n');
}

async function saveAssets(remote: Remote, page: ModPage, folder: string): Promise<string[]> {
  const source = checkPortable(page.source);
  const files = await downloadAssets(remote, source);
  try {
    return writeAssets(folder, source, files);
  } catch (error) {
    throw new Refusal('cannot-write', { path: folder }, `Cannot save them in ${folder}: ${messageOf(error)}`);
  }
}

function describePlayer({ id, name, coins, banned }: Account): string {
  return `${id}  ${name ?? '(guest)'}  ${coins} coins${banned ? '  banned' : ''}`;
}

function describeBoard({ board, rows }: BoardPage): string {
  const { ranking, statStyles } = board;
  const ranked = ranking.by.map(([stat]) => stat);
  const columns = columnsOf(ranking, statStyles).filter((stat, index) => index === 0 || ranked.includes(stat));
  const lines = rows.map(({ rank, id, player, stats }) => {
    const figures = columns.map((stat) => printStat(stat, stats[stat], statStyles).join(' ')).join(', ');
    return `${String(rank).padStart(3)}  ${id}  ${figures}  ${player.name ?? `guest ${player.id}`}`;
  });
  return lines.join('\n') || 'No scores.';
}

function describeReport({ id, text, name, author, times, createdAt }: Report): string {
  const who = `${author.id} ${author.name ?? '(guest)'}${name === author.name ? '' : `, as ${name}`}`;
  const when = `${new Date(createdAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  const count = times === 1 ? '1 report' : `${times} reports`;
  return `${id}  ${when}  ${count}\n  by ${who}${author.banned ? '  banned' : ''}\n  > ${text}`;
}

function describeReports({ reports, next }: ReportPage): string {
  const more = next === null ? [] : [`For older ones: minosmith admin reports ${next}`];
  return [...reports.map(describeReport), ...more].join('\n') || 'No reports.';
}

export function addAdmin(program: Command): void {
  const admin = program
    .command('admin')
    .description("review a server's mods and reports, remove scores and ban players")
    .addOption(serverOption())
    .addOption(new Option('--token <token>', 'its admin token').env('MINOSMITH_ADMIN_TOKEN').makeOptionMandatory())
    .option('--force', 'hide, reject or ban though other mods depend on it')
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true });

  async function connect(): Promise<Remote> {
    const { to, token } = admin.opts();
    return new Remote(await siteRoot(to), { Authorization: `Bearer ${token}` });
  }

  async function ask<Reply>(...[method, path, body]: Request): Promise<Reply> {
    const query = method === 'POST' ? `?force=${admin.opts().force ?? false}` : '';
    return (await connect()).ask<Reply>(method, path + query, body).catch((error) => {
      if (!(error instanceof Refusal) || error.code !== 'in-use') throw error;
      throw new Refusal(error.code, error.values, `${error.message} Nothing was changed. Add --force to go ahead.`);
    });
  }

  async function versionOf(id: string, given?: string): Promise<Request> {
    // The page's own default is the live version, which is not the one that `approve` would take.
    const hash = given ?? (await ask<ModPage>('GET', modPath(id))).versions.at(0)?.hash;
    return ['GET', modPath(id, hash)];
  }

  function action<Reply>(
    usage: string,
    description: string,
    request: (first: string, second?: string) => Request | Promise<Request>,
    show: (reply: Reply) => string,
  ): void {
    const command = admin.command(usage).description(description);
    command.action(async () => {
      const reply = await ask<Reply>(...(await request(command.args[0], command.args[1])));
      console.log(admin.opts().json ? reveal(JSON.stringify(reply)) : printable(show(reply).replaceAll('\t', '  ')));
    });
  }

  action<ModList>(
    'mods',
    'list every published mod and its versions',
    () => ['GET', 'api/admin/mods'],
    ({ mods }) => mods.map(describeMod).join('\n') || 'No mods.',
  );
  action<CostList>(
    'costs',
    `list what each plugin has cost the server in ${COST_DAYS} days`,
    () => ['GET', 'api/admin/costs'],
    ({ costs }) => costs.map(describeCost).join('\n') || 'No plugin has been run yet.',
  );
  action<ModPage>(
    'source <mod> [hash]',
    "print a version's source; without a hash, the newest",
    versionOf,
    describeSource,
  );
  admin
    .command('assets <mod> <folder> [hash]')
    .description("save a version's pictures and sounds in a folder; without a hash, the newest")
    .action(async (id: string, folder: string, hash?: string) => {
      const files = await saveAssets(await connect(), await ask(...(await versionOf(id, hash))), folder);
      const said = files.join('\n') || 'It has no pictures or sounds.';
      console.log(admin.opts().json ? reveal(JSON.stringify({ files })) : printable(said));
    });
  for (const [usage, description] of [
    ['approve <mod> [hash]', 'approve a version, or offer an approved one again; without a hash, the newest'],
    ['reject <mod> [hash]', 'turn a version down'],
    ['hide <mod>', 'take a mod out of the lobby'],
    ['show <mod>', 'put a hidden mod back'],
  ]) {
    const [verb] = usage.split(' ');
    action(usage, description, (id, hash) => ['POST', `api/admin/mods/${escaped(id)}/${verb}`, { hash }], describeMod);
  }
  action(
    'scores <variant>',
    "list the top of a leaderboard, with each score's id",
    (variant) => ['GET', `api/board?variant=${escaped(variant)}`],
    describeBoard,
  );
  for (const [kind, description] of [
    ['score', 'take a score off its leaderboard'],
    ['piece', 'take a piece out of the shop'],
  ]) {
    action(
      `remove-${kind} <id>`,
      description,
      (id) => ['DELETE', `api/admin/${kind}s/${escaped(id)}`],
      () => 'Removed.',
    );
  }
  action<ReportPage>(
    'reports [after]',
    "list reported lines of chat, the newest first, each with its id and its author's",
    (after) => ['GET', `api/admin/reports${after ? `?after=${escaped(after)}` : ''}`],
    describeReports,
  );
  action(
    'dismiss <report>',
    'dismiss a report, which deletes its line',
    (id) => ['DELETE', `api/admin/reports/${escaped(id)}`],
    () => 'Dismissed.',
  );
  action<PlayerList>(
    'players [start]',
    'list players whose names start so, or else those who are banned',
    (start = '') => ['GET', `api/admin/players?name=${escaped(start)}`],
    ({ players }) => players.map(describePlayer).join('\n') || 'No players.',
  );
  for (const [verb, description] of [
    ['ban', 'ban a player, by id or name: hide their scores, mods and designs, and stop their chat'],
    ['unban', 'lift a ban'],
  ]) {
    action(
      `${verb} <player>`,
      description,
      (who) => ['POST', `api/admin/players/${escaped(who)}/${verb}`],
      describePlayer,
    );
  }
}
