import { expect, test } from 'vitest';
import { createApp } from '../../../host/http/app.ts';
import { matchRow } from '../../../host/store/matches.ts';
import { pluginText } from '../../support/files.ts';
import { dropAt, quickGame, testSite } from '../../support/server.ts';

const MARKUP = `"><script>$&</script>`;
const ESCAPED = '&quot;&gt;&lt;script&gt;$&amp;&lt;/script&gt;';

/** The Open Graph tags at an address, as they are written. */
async function tagsAt(site, address: string) {
  const response = await createApp(site.site).request(address);
  expect(response.status).toBe(200);
  const page = await response.text();
  expect(page.match(/<script(?! type="application\/json" id="game">)/g)).toHaveLength(1);
  expect(page.match(/<title>|name="description"/g)).toHaveLength(2);
  return Object.fromEntries(
    [...page.matchAll(/<meta property="og:(\w+)" content="([^"]*)">/g)].map(([, ...tag]) => tag),
  );
}

test('a variant and a mod unfurl with their own words, escaped', async () => {
  const site = await testSite(
    {},
    { 'odd.ts': pluginText('odd', `name: 'Odd', description: ${JSON.stringify(MARKUP)},`) },
  );
  const tags = await tagsAt(site, '/?v=guideline+odd');
  expect(tags.title).toBe('Guideline + Odd');
  expect(tags.description).toContain(ESCAPED);
  expect(await tagsAt(site, '/?screen=practice&v=guideline%2Bodd')).toEqual(tags);
  expect(await tagsAt(site, '/mod?id=odd')).toMatchObject({ title: 'Odd', description: ESCAPED });
  expect((await tagsAt(site, '/?screen=scores&v=guideline+odd')).title).toBe('Guideline + Odd scores');
});

test('a replay unfurls with its player and figures, until it is removed', async () => {
  const site = await testSite({}, { 'once.ts': quickGame('once', `name: 'Once',`) });
  const { body } = await site.send(await site.named('<b>"Ä"'), 'once', dropAt(40));
  const address = `/?replay=${encodeURIComponent(`api/scores/${body.score.id}/replay`)}`;
  expect(await tagsAt(site, address)).toMatchObject({
    title: '&lt;b&gt;&quot;Ä&quot; plays Once',
    description: expect.stringContaining('Score: 40.'),
  });
  expect((await tagsAt(site, `${address}&hide`)).description).toBe('Watch the replay.');
  expect((await site.admin.ask('DELETE', `/api/admin/scores/${body.score.id}`)).status).toBe(200);
  expect((await tagsAt(site, address)).title).toBe('Minosmith');
});

test('a profile unfurls, unless its player is banned', async () => {
  const site = await testSite({}, { 'once.ts': quickGame('once') });
  const { body } = await site.send(await site.named('<Ada>'), 'once', dropAt(40));
  const address = `/?screen=profile&player=${body.score.player.id}`;
  expect(await tagsAt(site, address)).toMatchObject({
    title: '&lt;Ada&gt;',
    description: expect.stringContaining('Games played: 1.'),
  });
  await site.admin.post(`/api/admin/players/${body.score.player.id}/ban`);
  expect((await tagsAt(site, address)).title).toBe('Minosmith');
});

test('a room unfurls with its game', async () => {
  const site = await testSite();
  const { body } = await site.visitor().post('/api/rooms', { variant: 'guideline+versus', firstTo: 3 });
  expect(await tagsAt(site, `/?room=${body.id}`)).toMatchObject({
    title: 'A room for Guideline + Versus',
    description: expect.stringContaining('First to 3'),
  });
});

test('a match unfurls with its players, and keeps back who won', async () => {
  const site = await testSite();
  const tagsOf = async (names: string[], winner: number) => {
    const result = { variant: 'guideline+versus', winner, winners: [winner], players: names.map((name) => ({ name })) };
    const row = matchRow(result, {}, false, site.clock.now);
    await site.store.matches.add(row);
    return tagsAt(site, `/?match=${row.id}`);
  };
  const tags = await tagsOf([MARKUP, 'Bo'], 0);
  expect(tags).toMatchObject({
    title: `${ESCAPED} against Bo`,
    description: 'Watch this match of Guideline + Versus.',
  });
  expect(await tagsOf([MARKUP, 'Bo'], 1)).toEqual(tags);
  expect((await tagsOf([...'ABCDE'], 0)).title).toBe('A match of 5 players');
});

test('an address that names nothing gives the site’s own words', async () => {
  const site = await testSite({ siteName: MARKUP, welcome: 'Come in.' });
  const own = { type: 'website', site_name: ESCAPED, title: ESCAPED, description: 'Come in.' };
  for (const query of ['', '?v=send-me-your-code', '?v=%', '?room=0', '?match=%00', 'mod?id=', '?screen=constructor'])
    expect(await tagsAt(site, `/${query}`), query).toEqual(own);
});

test('a page is served while the database hangs', async () => {
  const site = await testSite();
  site.store.boards.score = () => new Promise(() => {});
  expect((await tagsAt(site, '/?replay=api/scores/abc/replay')).title).toBe('Minosmith');
});

test('the host can turn previews off', async () => {
  expect(await tagsAt(await testSite({ unfurl: 'off' }), '/?v=guideline')).toEqual({});
});

test('the site has the host’s name and welcome, and the featured variants that can be played', async () => {
  const featured = ['guideline+sprint:lines=20', 'guideline+later'];
  const site = await testSite({ siteName: 'Block Club', welcome: 'Come in.', featured });
  const info = async () => (await site.visitor().get('/api/site')).body;
  expect(await info()).toMatchObject({ name: 'Block Club', welcome: 'Come in.', featured: [featured[0]] });
  expect(site.logs).toMatchObject([{ variant: 'guideline+later', msg: 'A featured variant is left out.' }]);
  expect((await site.visitor().get('/manifest.json')).body.name).toBe('Block Club');
  await (await site.named('Author')).publish(pluginText('later', 'score(event) { event.points += 1; },'));
  expect((await info()).featured).toEqual(featured);
});
