// What it costs to open a game and to hold one.
import { setTimeout as sleep } from 'node:timers/promises';
import { openGame } from '../../host/index.ts';
import { collectGarbage, report } from './measure.ts';

async function residentMegabytes(): Promise<number> {
  // WebAssembly memory goes back to the system a moment after the collection that frees it.
  for (let pass = 0; pass < 3; pass++) {
    collectGarbage();
    await sleep(50);
  }
  return process.memoryUsage.rss() / 2 ** 20;
}

async function playedGame(seed: number) {
  const game = await openGame('guideline', { seed });
  for (const action of ['rotateCw', 'hardDrop', 'left', 'hardDrop', 'hold']) game.tap(action);
  game.tick(60);
  return game;
}

async function openAndClose(count: number) {
  for (let seed = 0; seed < count; seed++) (await playedGame(seed)).close();
}

async function megabytesEach(count: number): Promise<number> {
  const before = await residentMegabytes();
  const games = [];
  for (let seed = 0; seed < count; seed++) games.push(await playedGame(seed));
  const after = await residentMegabytes();
  for (const game of games) game.close();
  return (after - before) / count;
}

export default async function run() {
  await openAndClose(500);
  const [opening, holding, growth] = [[], [], []];
  for (let round = 0; round < 9; round++) {
    const start = performance.now();
    for (let seed = 0; seed < 50; seed++) (await openGame('guideline', { seed })).close();
    opening.push((performance.now() - start) / 50);
  }
  report('opening a guideline game', opening, 'ms');
  for (let round = 0; round < 3; round++) holding.push(await megabytesEach(200));
  report('200 open games', holding, 'MB resident each', { atMost: 2 });
  for (let round = 0; round < 3; round++) {
    const before = await residentMegabytes();
    await openAndClose(2000);
    growth.push((await residentMegabytes()) - before);
  }
  report('growth after 2,000 opened and closed', growth, 'MB');
}
