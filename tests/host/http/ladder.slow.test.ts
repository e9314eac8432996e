import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../../core/random.ts';
import { Matchmaker } from '../../../host/http/quick-play/matchmaker.ts';
import { matchRow } from '../../../host/store/matches.ts';
import { openSqlite } from '../../../host/store/sqlite.ts';
import { Store } from '../../../host/store/store.ts';
import { folderWith } from '../../support/files.ts';

const PLAYERS = 200;
const QUEUE = 'duel';
/** Strengths are evenly spread over this many Elo points. */
const SPREAD = 1200;

/** The real queue and store. A match is one throw of a die that the two strengths have loaded. */
test('the ladder finds the order of 200 players whose strengths are known', async () => {
  const random = createRandom(1);
  const store = new Store(openSqlite(folderWith()));
  onTestFinished(() => store.close());
  await store.migrate();
  await sql`pragma synchronous = off`.execute(store.db);
  /** From 0, the strongest first. */
  const places = new Map<string, number>();
  for (let place = 0; place < PLAYERS; place++) places.set((await store.players.addGuest(0)).player.id, place);

  let now = 0;
  const pairs: string[][] = [];
  const rooms = {
    create: async (_settings, { players }) => ({ id: String(pairs.push(players)) }),
    directory: { find: async (id: string) => ({ playing: Number(id) > played }) },
  };
  const settings = { quickPlay: [QUEUE], ratings: 'on' };
  const matchmaker = new Matchmaker({ store, rooms, settings, now: () => now });
  const waiting = new Map<string, string>();
  let played = 0;
  async function playIfPaired() {
    if (played === pairs.length) return;
    const players = pairs[played++];
    const lead = ((places.get(players[1]) - places.get(players[0])) * SPREAD) / PLAYERS;
    const winners = [random() < 1 / (1 + 10 ** (-lead / 400)) ? 0 : 1];
    await store.matches.add({ ...matchRow({ winners }, {}, false, now), players, ratedIn: QUEUE });
    for (const player of players) waiting.delete(player);
  }
  /** Someone comes each second. Gives Spearman's correlation of the ladder with the truth. */
  async function playUntil(matchesEach: number) {
    while (played < (matchesEach * PLAYERS) / 2) {
      now += 1000;
      const idle = [...places.keys()].filter((player) => !waiting.has(player));
      const comer = idle[Math.floor(random() * idle.length)];
      waiting.set(comer, (await matchmaker.begin(comer, QUEUE, false)).id);
      await playIfPaired();
      for (const [player, id] of waiting) {
        await matchmaker.look(player, id);
        await playIfPaired();
      }
    }
    const { rows } = await store.ratings.ladder(QUEUE, PLAYERS);
    expect(rows).toHaveLength(PLAYERS);
    const squares = rows.reduce((sum, { player }, place) => sum + (place - places.get(player.id)) ** 2, 0);
    return 1 - (6 * squares) / (PLAYERS * (PLAYERS ** 2 - 1));
  }
  const [early, late] = [await playUntil(10), await playUntil(40)];
  console.log(`Rank correlation: ${early.toFixed(3)} after 10 matches each, and ${late.toFixed(3)} after 40.`);
  expect(early).toBeGreaterThan(0.8);
  expect(late).toBeGreaterThan(0.95);
});
