// A folder of 2,000 plugins against one of 200, and one player's 100 mods with huge manifests.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { compileSource } from '../../core/compiler/compile.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import { ROOT, sandbox } from '../../host/package.ts';
import { Mods } from '../../host/store/mods.ts';
import type { Db } from '../../host/store/tables.ts';
import { clientAt } from '../support/server-client.ts';
import { withPage } from './chromium.ts';
import { percentile, report } from './measure.ts';
import { timeGet, withServer } from './site.ts';

const [FEW, MANY] = [200, 2000];
const STARTS = 3;
const ROUNDS = 5;
const EDITS_A_ROUND = 4;

/** Three in ten are games, one is a goal, and the rest are modifiers. */
function textOf(number: number, name = `Plugin ${number}`): string {
  const kind = number % 10;
  const fields = kind < 3 ? `playable: true, use: ['guideline'],` : kind === 3 ? `role: 'goal',` : '';
  return `export default {
    id: 'made-${number}', name: '${name}', description: 'It adds ${number} points to each clear.', ${fields}
    options: { bonus: { default: ${number}, min: 0, max: 9999 } },
    score(event, game) { event.points += game.options.bonus; },
  };`;
}

function folderOf(count: number): string {
  const folder = join(ROOT, '.build', `bench-${count}-plugins`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (let number = 0; number < count; number++) writeFileSync(join(folder, `${number}.js`), textOf(number));
  return folder;
}

/** In seconds, on an empty database. */
async function timeStart(folder: string): Promise<number> {
  const start = performance.now();
  let seconds = 0;
  await withServer(['--plugins', folder], async () => {
    seconds = (performance.now() - start) / 1000;
  });
  return seconds;
}

async function healthDuring(url: string, work: Promise<unknown>): Promise<number> {
  let working = true;
  const done = work.finally(() => {
    working = false;
  });
  const times = [];
  while (working) {
    times.push(await timeGet(`${url}/health`));
    await sleep(2);
  }
  await done;
  return percentile(times, 99);
}

/** Each lasts from the save until a search finds the new name. Returns their lengths in seconds. */
async function edit(url: string, folder: string, round: number): Promise<number[]> {
  const seconds = [];
  for (let number = 0; number < EDITS_A_ROUND; number++) {
    const [name, start] = [`edit-${round}-${number}`, performance.now()];
    writeFileSync(join(folder, `${number}.js`), textOf(number, name));
    while ((await clientAt(url).get(`/api/catalogue?search=${name}`)).body.total === 0) await sleep(50);
    seconds.push((performance.now() - start) / 1000);
  }
  return seconds;
}

async function reportEdits(url: string, folder: string): Promise<void> {
  await healthDuring(url, sleep(3000));
  const [idle, ratios, waits] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    idle.push(await healthDuring(url, sleep(3000)));
    const editing = edit(url, folder, round);
    ratios.push((await healthDuring(url, editing)) / idle[round]);
    waits.push(...(await editing));
  }
  report('/health at p99, idle', idle, 'ms');
  report('the same during edits', ratios, 'times that', { atMost: 3 });
  report('from a save to the lobby', waits, 's');
}

/** Of every answer from the API, until `ready` shows. The files are the same on any server. Nothing without Chromium. */
async function bytesOf(address: string, ready: string): Promise<number | undefined> {
  let total: number | undefined;
  await withPage(async (page) => {
    const bodies = new Map<string, Promise<Buffer>>();
    page.on(
      'response',
      (reply) => reply.url().includes('/api/') && !bodies.has(reply.url()) && bodies.set(reply.url(), reply.body()),
    );
    await page.goto(address);
    await page.locator(ready).waitFor({ timeout: 120_000 });
    total = Buffer.concat(await Promise.all(bodies.values())).length;
  });
  return total;
}

/** With a chosen seed there are no tickets, whose random numbers differ in length. */
const playBytes = (url: string) => bytesOf(`${url}/?v=guideline&seed=1`, 'main .game[data-phase="running"]');
const lobbyBytes = (url: string) => bytesOf(url, '.picker[data-checked="true"]');

async function reportHugeMods(url: string, db: Db): Promise<void> {
  const before = await lobbyBytes(url);
  const author = clientAt(url);
  const { player } = (await author.post('/api/me', { name: 'Hoarder' })).body;
  const options = `Object.fromEntries([...'abcdefghijkl'].map((key) => [key, { default: 'x'.repeat(20000) }]))`;
  for (let number = 0; number < 100; number++) {
    const files = { 'huge.js': `export default { id: 'huge-${number}', options: ${options} };` };
    const plugin = describePlugin(sandbox(), compileSource({ entry: 'huge.js', files }));
    await new Mods(db).publish(player.id, plugin, true, Date.now());
  }
  const rename = async (times: number): Promise<void> => {
    for (let each = 0; each < times; each++) {
      await author.post('/api/me', { name: `Hoarder ${each}` });
      await sleep(250);
    }
  };
  // The first has the server read the mods.
  await rename(1);
  const ratios = [];
  while (ratios.length < ROUNDS) {
    const idle = await healthDuring(url, sleep(3000));
    ratios.push((await healthDuring(url, rename(12))) / idle);
  }
  report('/health at p99 while the author of 100 huge mods renames', ratios, 'times idle', { atMost: 3 });
  if (before === undefined) return;
  report("the lobby's data without those mods", [before / 1000], 'KB');
  report('with them', [(await lobbyBytes(url)) / before], 'times that', { atMost: 1.1 });
}

export default async function run() {
  const [few, many] = [folderOf(FEW), folderOf(MANY)];
  const [starts, ratios] = [[], []];
  while (starts.length < STARTS) {
    starts.push(await timeStart(few));
    ratios.push((await timeStart(many)) / starts.at(-1));
  }
  report(`start-up with ${FEW} plugins`, starts, 's');
  report(`with ${MANY}`, ratios, 'times that', { atMost: 12 });
  const bytes = [];
  await withServer(['--plugins', few], async (url) => void bytes.push(await playBytes(url)));
  await withServer(['--plugins', many], async (url) => {
    await reportEdits(url, many);
    bytes.push(await playBytes(url));
  });
  if (bytes[0] !== undefined) {
    report(`a play page's data with ${FEW} plugins`, [bytes[0]], 'bytes');
    report(`with ${MANY}`, [bytes[1] - bytes[0]], 'bytes more', { atMost: 0 });
  }
  await withServer([], reportHugeMods);
}
