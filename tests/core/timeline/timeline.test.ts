import { expect, test } from 'vitest';
import { Bot } from '../../../core/bot/bot.ts';
import { createRandom, streamSeed } from '../../../core/random.ts';
import { Tally } from '../../../core/replay/summary.ts';
import { frameOf, readLog, writeLog } from '../../../core/timeline/log.ts';
import { SNAPSHOT_BYTES } from '../../../core/timeline/snapshots.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal, shippedCatalogue } from '../../../host/plugins/catalogue.ts';
import { plugin } from '../../support/files.ts';
import { SEED } from '../../support/seed.ts';

/** Uses every table that the host keeps for a game, and keeps top-outs waiting through a clear delay. */
const RESTLESS = plugin(
  'restless',
  `rules: { clearDelay: 7, spawnDelay: 2 },
  ready(event, game) { game.every(37, () => game.show('n', seen.push(game.random()))); },
  deal(event, game) { if (game.random() < 0.3) event.piece.paint = [{ color: colour(game) }]; },
  rotate(event) { event.kicks = kicks; },
  lock(event, game) {
    kicks = Object.freeze([Object.freeze([0, 0]), Object.freeze([seen.length % 3 - 1, 1])]);
    game.definePiece({ id: game.queue[1].id, shape: [game.random() < 0.5 ? '##' : '###'] });
    game.definePiece({ id: 'extra' + game.stats.pieces, shape: ['#'] });
    for (let i = 0; i < 90; i++) game.board.set(0, 0, { color: colour(game) });
    game.overlay('last', event.cells.map(([x, y]) => ({ x, y, color: '#fff' })));
    game.stats['s' + (game.stats.pieces % 20)] = seen.length;
    game.setRules({ gravity: game.random() });
    for (let i = 0; i < 4; i++) game.board.insertRow([{ color: '#fff' }, ...Array(9).fill(null)]);
  },
  score(event, game) { event.labels.push('Label ' + (seen.length % 5)); console.log(seen.length); },
  topOut(event, game) {
    event.cancel = true;
    if (game.board.get(5, 0)?.tag) return;
    for (let y = 0; y < 30; y++) game.board.removeRow(1);
    for (let x = 0; x < 10; x++) game.board.set(x, 0, { color: '#fff', tag: 'full' });
    game.runClears();
  },`,
  `const seen = []; let kicks = [[0, 0]];
  const colour = (game) => '#' + Math.floor(game.random() * 0xffffff).toString(16).padStart(6, '0');`,
);

const SHIPPED = [...shippedCatalogue().plugins.values()].flatMap(({ manifest: { id, playable, role, skin } }) => {
  if (skin) return [];
  if (playable) return [id];
  return role === null || role === 'goal' ? [`guideline+${id}`] : [];
});

/** The bot for a while, and then any key at any moment. Gives the log and all that was seen and heard in each frame. */
function play(variant: string, random: () => number, frames: number) {
  const tally = new Tally();
  const effects = [];
  const settings = { seed: SEED, followers: [tally], listener: (effect) => effects.push(effect) };
  const timeline = new Timeline(sandbox(), resolveLocal(variant), settings);
  const { session } = timeline;
  const bot = new Bot(session, { framesPerPiece: 12 });
  const moments = [];
  for (let frame = 0; ; timeline.runTo(++frame)) {
    if (frame < 100) bot.act();
    while (frame >= 100 && random() < 0.3) {
      const action = session.state.actions[Math.floor(random() * session.state.actions.length)];
      const time = 16 * frame + Math.floor(16 * random());
      timeline.apply({ kind: 'key', action, down: !session.state.keys.has(action), time });
    }
    moments[session.frame] = { view: session.view(), summary: tally.summary(0), heard: effects.length };
    if (session.result || frame === frames) break;
  }
  const end = { work: session.work, frame: session.frame };
  timeline.close();
  return { stack: timeline.stack, log: session.log.bytes, moments, effects, end };
}

test.for([...SHIPPED, 'restless'])('random seeks, forks and restores in %s end where a straight run does', (name) => {
  const random = createRandom(streamSeed(SEED, name));
  const variant = name === 'restless' ? `guideline+${RESTLESS}` : name;
  const { stack, log, moments, effects, end } = play(variant, random, name === 'restless' ? 1500 : 500);
  const anyFrame = () => Math.floor(random() * (end.frame + 1));
  const tally = new Tally();
  const timeline = new Timeline(sandbox(), stack, { seed: SEED, log, memory: SNAPSHOT_BYTES, followers: [tally] });
  const finish = (game: Timeline, from: number): void => {
    for (const entry of readLog(log)) if (frameOf(entry.time) > from) game.apply(entry);
    game.runTo(end.frame);
    expect(game.session.view()).toEqual(moments[end.frame].view);
    // Equal fuel shows that the sandbox went the same way to the last instruction.
    expect(game.session.work).toBe(end.work);
  };
  for (let round = 0; round < (name === 'restless' ? 10 : 3); round++) {
    const frame = anyFrame();
    timeline.seek(frame);
    expect(timeline.session.view()).toEqual(moments[frame].view);
    expect(tally.summary(0)).toEqual(moments[frame].summary);

    const heard = [];
    const fork = timeline.fork({ listener: (effect) => heard.push(effect) });
    const [saved, cursor] = [fork.session.save(), { ...fork.session.log }];
    for (const action of ['hold', 'rotateCw', 'hardDrop', 'left', 'hardDrop']) fork.session.tap(action);
    fork.session.tick(50);
    fork.session.restore(saved);
    fork.session.log.moveTo(cursor);
    fork.cut();
    heard.length = 0;
    finish(fork, frame);
    expect(heard).toEqual(effects.slice(moments[frame].heard));
    expect(fork.played).toEqual(log);
    fork.close();
  }
  timeline.seek(0);
  finish(timeline, 0);
  timeline.close();
});

function botLog(stack, frames: number) {
  const { session } = new Timeline(sandbox(), stack, { seed: 1 });
  const bot = new Bot(session, { framesPerPiece: 10 });
  while (session.frame < frames) bot.step();
  return session.log.bytes;
}

test('a seek back runs only a small part of a long game again', () => {
  const stack = resolveLocal('guideline');
  let locks = 0;
  const listener = ({ type }) => type === 'lock' && locks++;
  const timeline = new Timeline(sandbox(), stack, {
    seed: 1,
    log: botLog(stack, 6000),
    memory: SNAPSHOT_BYTES,
    listener,
  });
  timeline.runTo(6000);
  expect(locks).toBeGreaterThan(590);
  for (const frame of [5999, 3000, 5000, 1234]) {
    locks = 0;
    timeline.seek(frame);
    expect(locks).toBeLessThan(40);
  }
});

test.for([0, 1_500_000, 4_000_000])('snapshots of a plugin that churns its memory stay within %i bytes', (memory) => {
  const churn = plugin(
    'churn',
    `tick(event, game) {
      game.stats.sum = words.fill(words[5] + game.frame)[9];
      game.overlay('all', Array.from({ length: 200 }, (_, x) => ({ x, y: game.frame, color: '#fff' })));
    }`,
    'const words = new Int32Array(100_000);',
  );
  const timeline = new Timeline(sandbox(), resolveLocal(`guideline+${churn}`), { seed: 1, memory });
  for (const frame of [60, 59, 3, 40, 100, 99, 0, 17]) {
    timeline.seek(frame);
    expect(timeline.session.game.stats.sum ?? 0).toBe((frame * (frame + 1)) / 2);
    expect(timeline.snapshotBytes).toBeLessThanOrEqual(memory);
  }
  expect(timeline.snapshotBytes > 0).toBe(memory > 0);
  timeline.close();
  expect(timeline.snapshotBytes).toBe(0);
});

test('a log that is rewritten, or added to in the past, gives the game of a straight run', () => {
  const random = createRandom(SEED);
  const stack = resolveLocal('guideline');
  const entries = [...readLog(botLog(stack, 1500))];
  const timeline = new Timeline(sandbox(), stack, { seed: 1, memory: SNAPSHOT_BYTES });
  const expectStraight = (log: Uint8Array): void => {
    const straight = new Timeline(sandbox(), stack, { seed: 1, log });
    straight.runTo(1500);
    timeline.seek(1500);
    expect(timeline.session.view()).toEqual(straight.session.view());
    straight.close();
  };
  for (let round = 0; round < 10; round++) {
    const lost = Math.floor(random() * entries.length);
    for (const log of [writeLog(entries.toSpliced(lost, 1)), writeLog(entries.slice(0, lost)), writeLog(entries)]) {
      timeline.rewrite(log);
      expectStraight(log);
    }
    timeline.seek(Math.floor(random() * 1500));
    timeline.apply({ kind: 'key', action: 'hold', down: true, time: 0 });
    expectStraight(timeline.played);
  }
});

test.for([
  ['for (;;);', 'time'],
  ['for (const all = []; ; ) all.push(new Uint8Array(1e5));', 'memory'],
  ['(function f() { f(); })();', 'stack'],
])('going back from %s mends the game, and going on meets the same fault', ([code, kind]) => {
  const bad = plugin(
    'bad',
    `tick(event, game) { game.stats.ticks = ++ticks; if (ticks === 9) { ${code} } }`,
    'let ticks = 0;',
  );
  const timeline = new Timeline(sandbox(), resolveLocal(`guideline+${bad}`), { seed: 1, memory: SNAPSHOT_BYTES });
  timeline.seek(20);
  const { result } = timeline.session;
  expect(result.fault).toMatchObject({ kind, frame: 9 });
  timeline.seek(8);
  expect([timeline.session.result, timeline.session.game.stats.ticks]).toEqual([null, 8]);
  timeline.seek(20);
  expect(timeline.session.result).toEqual(result);
});

test('a piece that is redefined while it waits is shown as it now is', () => {
  const shrink = plugin(
    'shrink',
    `tick(event, game) { for (const id of 'IJLOSTZ') game.definePiece({ id, shape: ['#'] }); }`,
  );
  const { session } = new Timeline(sandbox(), resolveLocal(`guideline+${shrink}`), { seed: 1 });
  const sizes = () => [session.view().held, session.view().queue[0]].map(({ cells }) => cells.length);
  session.tap('hold');
  expect(sizes()).toEqual([4, 4]);
  session.tick();
  expect(sizes()).toEqual([1, 1]);
});
