import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { sql } from 'kysely';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { FIRST_PART, writePart } from '../../../host/http/download/part.ts';
import { sandbox } from '../../../host/package.ts';
import { accountKey } from '../../../host/store/keys.ts';
import { WEEK_MS } from '../../../host/store/periods.ts';
import { TICKET_LIFE_MS } from '../../../host/store/runs.ts';
import { openSqlite } from '../../../host/store/sqlite.ts';
import { Store } from '../../../host/store/store.ts';
import { readSettings } from '../../../web/settings/format.ts';
import { gemFiles, hashOf, noise, picture, uploadOf } from '../../support/asset-plugin.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';
import { person, QUEUE, storeMatch } from '../../support/stored-match.ts';
import { storedData } from '../../support/stored-site.ts';

const site = await testSite(
  {},
  { 'quick.ts': quickGame('quick', '', { lines: 1000 }), 'edited.ts': quickGame('edited') },
);
afterAll(() => site.close());
const { admin, store } = site;
const stranger = site.visitor();

/**
 * Every column that refers to a player, with the file of the download that holds its rows. A new one needs a line here,
 * a row in `furnished`, and its place in host/store/deletion and host/http/download.
 */
const FILE_OF = {
  'early_names.player': 'account.json',
  'holdings.player': 'pieces.json',
  'match_players.player': 'matches.json',
  'mods.author': 'mods.json',
  'pieces.designer': 'pieces.json',
  'progress.player': 'progress.json',
  'ratings.player': 'ratings.json',
  'rooms.owner': 'rooms.json',
  'scores.player': 'scores.json',
  'settings.player': 'settings.json',
  // The server's own bookkeeping, and the host's.
  'earned.player': null,
  'erasures.player': null,
  'reports.author': null,
  'searches.player': null,
  'secrets.player': null,
  'standings.player': null,
  'tickets.player': null,
};

const DESIGN = {
  shape: ['.....', '.....', '..#..', '.....', '.....'],
  color: '#112233',
  edgeColor: '#445566',
  pivot: [2, 2],
  rotatable: true,
};

const leave = (client) => client.ask('DELETE', `/api/me?id=${client.id}`);
const namesIn = async (match: string, from = stranger) =>
  (await from.get(`/api/matches/${match}`)).body.summary.players.map(({ name }) => name);
const jsonOf = (file: Uint8Array) => JSON.parse(Buffer.from(file).toString());
const keepRoom = ({ id, name }, bans = []) =>
  store.rooms.add({ id, owner: { id, name }, home: '', detail: { settings: { variant: 'quick' }, bans } });

/** A player with a row in every table. */
async function furnished(name: string) {
  const [client, rival] = [await person(site, name), await person(site, `Rival ${site.clock.now++}`)];
  const { id } = client;
  await site.send(client, 'quick', dropAt(4));
  await client.ticket('quick');
  await client.post('/api/mods', uploadOf(gemFiles(`gem-${id}`)));
  await client.post('/api/me/pieces', { ...DESIGN, name: 'Dot', forSale: true });
  await client.ask('PUT', '/api/me/progress/quick', { data: { level: 3 }, at: 1 });
  await client.ask('PUT', '/api/me/settings', { player: id, revision: 0, settings: { version: 1, theme: 'dark' } });
  await storeMatch(site, [client, rival], { rated: true });
  await store.progress.earn(id, { quick: 1 });
  await keepRoom(client);
  await keepRoom(rival, [{ name, keys: [accountKey(id)] }]);
  await store.reports.add({ id, name, text: 'Boo', author: { player: id, standIn: 'none' } }, 1);
  await store.db.insertInto('early_names').values({ player: id, name }).execute();
  const search = { player: id, id, queue: QUEUE, mu: 25, created_at: 1, seen_at: 1 };
  await store.db.insertInto('searches').values(search).execute();
  return client;
}

async function columnsHolding(id: string): Promise<string[]> {
  const holding = [];
  for (const key of Object.keys(FILE_OF)) {
    const [table, column] = key.split('.');
    if (await store.db.selectFrom(table).selectAll().where(column, '=', id).executeTakeFirst()) holding.push(key);
  }
  return holding;
}

async function tablesMentioning(text: string): Promise<string[]> {
  const found = [];
  for (const { name } of await store.db.introspection.getTables())
    if (JSON.stringify(await store.db.selectFrom(name).selectAll().execute()).includes(text)) found.push(name);
  return found.sort();
}

test('no table that refers to players is forgotten', async () => {
  const empty = new Store(openSqlite(folderWith()));
  onTestFinished(() => empty.close());
  await empty.migrate();
  const { rows } = await sql`select t.name || '.' || k."from" as key
    from sqlite_master t, pragma_foreign_key_list(t.name) k where k."table" = 'players'`.execute(empty.db);
  expect(rows.map(({ key }) => key).sort()).toEqual(Object.keys(FILE_OF).sort());

  const client = await furnished('Wilhelmina');
  expect(await columnsHolding(client.id)).toEqual(Object.keys(FILE_OF).filter((key) => key !== 'erasures.player'));
  const files = unzipSync((await client.get('/api/me/download')).body);
  for (const file of Object.values(FILE_OF).filter(Boolean)) expect(jsonOf(files[file]), file).not.toEqual([]);

  await leave(client);
  expect(await columnsHolding(client.id)).toEqual(['mods.author']);
  expect(await tablesMentioning('Wilhelmina')).toEqual([]);
  expect(await tablesMentioning('wilhelmina')).toEqual([]);
  expect(site.logs).toEqual([]);
});

test("a download's replays verify, its settings import, and its mods are whole", async () => {
  const client = await furnished('Hoarder');
  const { body, headers } = await client.get('/api/me/download');
  expect(headers.get('Link')).toBeNull();
  const files = unzipSync(body);
  const [[score], [match], [mod]] = ['scores', 'matches', 'mods'].map((name) => jsonOf(files[`${name}.json`]));
  expect(score).toMatchObject({ variant: 'quick', stats: { score: 4 }, state: 'listed' });
  expect(match).toMatchObject({ variant: QUEUE, seats: [0], replays: [expect.any(String)] });
  for (const path of [score.replay, ...match.replays]) verifyReplay(sandbox(), readReplay(files[path]));
  for (const [path, content] of Object.entries(gemFiles(mod.id)))
    expect(hashOf(files[`mods/${mod.id}/1/${path}`])).toBe(hashOf(Buffer.from(content)));
  expect(readSettings(Buffer.from(files['settings.json']).toString())).toMatchObject({
    settings: { theme: 'dark' },
    problems: [],
  });
  expect(await stranger.get('/api/me/download')).toMatchObject(refusal(401, 'does not know'));
});

test('downloaded replays have their pictures and sounds, and a large one comes only with the best run', async () => {
  const client = await person(site, 'Painter');
  const files = gemFiles('mural', noise(0.25, 1));
  await client.post('/api/mods', uploadOf(files));
  for (const frame of [2, 4]) await site.send(client, 'mural', dropAt(frame));
  const [best] = (await client.get('/api/me/bests')).body.bests;
  const zip = unzipSync((await client.get('/api/me/download')).body);
  const held = jsonOf(zip['scores.json']).map(({ id, replay }) => {
    const read = readReplay(zip[replay]);
    verifyReplay(sandbox(), read);
    return [id === best.score.id, [...read.assets.keys()].sort()];
  });
  const [large, small] = [files['gem.png'], files['sounds/pop.wav']].map(hashOf);
  expect(held.sort()).toEqual([
    [false, [small]],
    [true, [large, small].sort()],
  ]);
});

test('a download that is over its limits comes in parts, which hold everything once', async () => {
  const client = await furnished('Collector');
  for (const frame of [2, 6]) await site.send(client, 'quick', dropAt(frame));
  const whole = Object.keys(unzipSync((await client.get('/api/me/download')).body));
  const parts = [];
  for (let next = FIRST_PART; next; ) {
    const part = await writePart(site.site, client.id, next, { bytes: 1, files: 1000, ms: 1e6 });
    parts.push({ files: Object.keys(unzipSync(part.zip)), start: next });
    next = part.next;
  }
  const inFolders = (paths: string[]) => paths.filter((path) => path.includes('/')).sort();
  const paths = parts.flatMap(({ files }) => files);
  expect([parts.length, new Set(paths).size]).toEqual([6, paths.length]);
  expect(inFolders(paths)).toEqual(inFolders(whole));

  const { part, section, at, id } = parts[3].start;
  const rest = await client.get(`/api/me/download?after=${part}-${section}-${at}-${id}`);
  expect(inFolders(Object.keys(unzipSync(rest.body)))).toEqual(inFolders(parts.slice(3).flatMap(({ files }) => files)));
  expect(await client.get('/api/me/download?after=1-9-0-')).toMatchObject(refusal(400, 'Link'));
});

test('an address has one zip made at a time', async () => {
  const client = await person(site, 'Eager');
  let other: { status: number };
  const { packer } = site;
  const packing = vi.spyOn(packer, 'run').mockImplementationOnce(async (...job) => {
    other = await client.get('/api/me/download');
    return packer.run(...job);
  });
  onTestFinished(() => packing.mockRestore());
  expect([(await client.get('/api/me/download')).status, other.status]).toEqual([200, 503]);
});

test('deleting ends every cookie and the code, and frees the name', async () => {
  const [ada, phone, bystander] = [await person(site, 'Ada'), site.visitor(), await person(site, 'Bystander')];
  await phone.post('/api/recover', { code: ada.recoveryCode });
  expect(await ada.ask('DELETE', '/api/me')).toMatchObject(refusal(400, 'id'));
  expect(await ada.ask('DELETE', `/api/me?id=${bystander.id}`)).toMatchObject(refusal(409, 'another player'));
  expect((await leave(ada)).headers.get('Set-Cookie')).toBe('minosmith=; Max-Age=0');
  expect((await phone.get('/api/me')).body.player).toBeNull();
  expect(await phone.post('/api/recover', { code: ada.recoveryCode })).toMatchObject(refusal(404, 'No player'));
  expect((await stranger.get(`/api/players/${ada.id}`)).status).toBe(404);
  expect((await person(site, 'Ada')).id).not.toBe(ada.id);
  await expect(store.players.rename(ada.id, 'Ghost')).rejects.toThrow('has been deleted');
});

test("a deleted player's scores leave every board, carried copies too, and the others move up", async () => {
  const [cy, guest] = [await person(site, 'Cy'), site.visitor()];
  const { score, board } = (await site.send(cy, 'edited', dropAt(8))).body;
  guest.id = (await site.send(guest, 'edited', dropAt(4))).body.score.player.id;
  const [unsent, late] = [await site.play(cy, 'edited', dropAt(10)), await site.play(guest, 'edited', dropAt(2))];
  writeFileSync(join(site.settings.plugins, 'edited.ts'), `// Edited.\n${quickGame('edited')}`);
  const rows = async (path = '/api/board?variant=edited') =>
    (await stranger.get(path)).body.rows.map(({ rank, stats, carried }) => [rank, stats.score, carried]);
  await expect.poll(rows).toEqual([
    [1, 8, true],
    [2, 4, true],
  ]);

  await leave(cy);
  expect(await rows()).toEqual([[1, 4, true]]);
  expect(await rows(`/api/boards/${board.hash}`)).toEqual([[1, 4, undefined]]);
  expect((await stranger.get(`/api/scores/${score.id}/replay`)).status).toBe(404);
  expect(await tablesMentioning(score.id)).toEqual([]);
  expect((await cy.post('/api/runs', unsent)).status).toBe(403);
  // The old board now has as many scores as when it was carried.
  await guest.post('/api/runs', late);
  await expect.poll(rows).toHaveLength(2);
  await leave(guest);
  expect(await rows()).toEqual([]);
});

test("a deleted player's matches stay for their opponents, without the name", async () => {
  const tooEarly = await storeMatch(site, [{ name: 'Di' }, { name: 'Someone' }]);
  const [di, ed] = [await person(site, 'Di'), await person(site, 'Ed')];
  const rated = await storeMatch(site, [di, ed], { rated: true });
  const masked = await storeMatch(site, [ed, { id: di.id, name: 'Masked' }], { listed: false });
  const unknown = await storeMatch(site, [{ name: 'DI' }, { name: 'Di (2)' }, { name: 'Dido' }]);
  const another = await storeMatch(site, [
    { id: ed.id, name: 'Di' },
    { name: 'Di', bot: true },
  ]);
  const [rating] = await store.ratings.of(ed.id);

  await leave(di);
  const inPlay = await storeMatch(site, [di, ed], { rated: true });
  expect(await Promise.all([rated, masked, unknown, inPlay, tooEarly, another].map((id) => namesIn(id)))).toEqual([
    ['Deleted player', 'Ed'],
    ['Ed', 'Deleted player'],
    ['Deleted player', 'Deleted player', 'Dido'],
    ['Deleted player', 'Ed'],
    ['Di', 'Someone'],
    ['Di', 'Di'],
  ]);
  expect(await store.ratings.of(ed.id)).toEqual([{ ...rating, rank: rating.rank - 1 }]);
  expect(await columnsHolding(di.id)).toEqual([]);
  expect((await ed.get(`/api/players/${ed.id}/matches`)).body.matches).toHaveLength(4);
  verifyReplay(sandbox(), readReplay((await ed.get(`/api/matches/${rated}/replay?seat=0`)).body));
});

test("since the upgrade, a stranger's seat is not taken for that of a player with the same name", async () => {
  const later = { store, clock: { now: Date.now() + 2 * WEEK_MS } };
  const match = await storeMatch(later, [{ name: 'Guest' }, { name: 'Guest (2)' }], { listed: false });
  await leave(await person(site, 'Guest'));
  expect(await namesIn(match)).toEqual(['Guest', 'Guest (2)']);
});

test('a match from the first release loses the name that its player had then', async () => {
  const data = storedData('site-3');
  const before = openSqlite(data);
  await sql`update matches set summary = replace(summary, 'Bot 0', 'Ada')`.execute(before);
  const [match, ada] = await Promise.all(
    ['matches', 'players'].map((table) => before.selectFrom(table).select('id').executeTakeFirst()),
  );
  await before.destroy();
  const old = await testSite({ data, database: undefined });
  onTestFinished(old.close);
  await old.store.players.rename(ada.id, 'Countess');
  // As after a crash: the sweep does the rest.
  await old.store.deletion.begin(ada.id);
  await old.store.sweep(old.clock.now);
  expect(await namesIn(match.id, old.visitor())).toEqual(['Deleted player', 'Bot 1']);
});

test("a deleted player's approved mods go on working for others, and nobody can take their ids", async () => {
  const [flo, gus] = [await person(site, 'Flo'), await person(site, 'Gus')];
  const lib = (await flo.publish(quickGame('lib'))).body.version.hash;
  await gus.publish(pluginText('user', "playable: true, use: ['lib'],"));
  const { score } = (await site.send(gus, 'user', dropAt(4))).body;
  site.settings.publishing = 'reviewed';
  onTestFinished(() => {
    site.settings.publishing = 'open';
  });
  await flo.publish(`// unfinished business\n${quickGame('lib')}`);
  await flo.post('/api/mods', uploadOf(gemFiles('draft', picture(7))));

  await leave(flo);
  site.clock.now += 2 * TICKET_LIFE_MS;
  await store.sweep(site.clock.now);
  expect((await stranger.get('/api/catalogue?ids=lib')).body.cards).toMatchObject([{ publisher: { name: null } }]);
  expect((await stranger.get('/api/mods/user')).body.pins).toMatchObject([{ hash: lib, available: true }]);
  expect((await site.send(gus, 'user', dropAt(2))).body.top).toMatchObject([{ id: score.id }, { rank: 2 }]);
  verifyReplay(sandbox(), readReplay((await stranger.get(`/api/scores/${score.id}/replay`)).body));
  for (const text of ['unfinished business', hashOf(picture(7))]) expect(await tablesMentioning(text)).toEqual([]);
  const { mods } = (await admin.get('/api/admin/mods')).body;
  expect(mods.filter(({ publisher }) => publisher.id === flo.id)).toMatchObject([{ versions: [{ hash: lib }] }]);
  const heir = await person(site, 'Flo');
  for (const id of ['lib', 'draft']) expect(await heir.publish(quickGame(id))).toMatchObject(refusal(409, 'taken'));
});

test("those who bought a deleted player's piece keep it", async () => {
  const [hal, ivy] = [await person(site, 'Hal'), await person(site, 'Ivy')];
  for (const name of ['Sold', 'Unsold']) await hal.post('/api/me/pieces', { ...DESIGN, name, forSale: true });
  const sold = (await hal.get('/api/me/pieces')).body.pieces.find(({ name }) => name === 'Sold');
  await site.send(ivy, 'quick', dropAt(15 * 120));
  await ivy.post(`/api/shop/${sold.id}/buy`);
  await leave(hal);
  expect((await ivy.get('/api/me/pieces')).body.pieces).toMatchObject([{ name: 'Sold', designer: { name: null } }]);
  expect((await ivy.get('/api/shop?limit=100')).body.pieces.map(({ id }) => id)).not.toContain(sold.id);
  expect(await tablesMentioning('Unsold')).toEqual([]);
});

test('a ban goes on holding the browser, the name and the mods, until the host lifts it', async () => {
  const rogue = await person(site, 'Rogue');
  await rogue.publish(quickGame('spam'));
  await admin.post('/api/admin/players/Rogue/ban');
  expect((await rogue.get('/api/me/download')).status).toBe(200);
  expect((await leave(rogue)).status).toBe(200);
  expect(await tablesMentioning('ogue')).toEqual([]);
  expect(await rogue.post('/api/tickets', { variant: 'quick' })).toMatchObject(refusal(403, 'banned'));
  expect(await site.visitor().post('/api/me', { name: 'ROGUE' })).toMatchObject(refusal(409, 'taken'));
  expect((await stranger.get('/api/mods/spam')).status).toBe(404);
  expect((await admin.get('/api/admin/players')).body.players).toMatchObject([{ id: rogue.id, deleted: true }]);

  await admin.post('/api/admin/players/Rogue/unban');
  expect((await rogue.get('/api/me')).body.player).toBeNull();
  expect((await rogue.post('/api/me', { name: 'Rogue' })).body.player.id).not.toBe(rogue.id);
});
