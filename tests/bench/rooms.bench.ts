// What a player in a match costs the server. The server is a process of its own, and the players replay a recording.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bot } from '../../core/bot/bot.ts';
import { RoomLink } from '../../core/match/link.ts';
import { Prediction } from '../../core/match/prediction.ts';
import { frameOf, type Play } from '../../core/match/protocol.ts';
import { ROOT, sandbox } from '../../host/package.ts';
import { dialRoom } from '../../host/rooms/dial.ts';
import { clientAt } from '../support/server-client.ts';
import { stackWith } from './games.ts';
import { report } from './measure.ts';
import { withServer } from './site.ts';

/** One recording must fit every round's seed. Players who all play it attack at once, so their garbage cancels. */
const SAME_BAG = `let state = 1;
let bag = [];
export default { id: 'same-bag', role: 'randomizer', deal(event) {
  if (bag.length === 0) bag = [...'IJLOSTZ'];
  state = (state * 48271) % 2147483647;
  event.piece = { id: bag.splice(state % bag.length, 1)[0] };
} };`;
const VARIANT = 'guideline+versus+same-bag';
const RECORDED_SECONDS = 240;
const WARM_MS = 6000;
const MEASURED_MS = 10_000;
const ROOMS_AT_ONCE = 25;
const STEPS = [500, 1000, 1500];

function record(): Play[] {
  const first = { log: '', frame: 0, taken: 0, heard: 0, mail: [], final: null };
  const game = new Prediction(sandbox(), stackWith(VARIANT, [SAME_BAG]), { round: 0, seed: 1 }, first);
  const bot = new Bot(game.session, { framesPerPiece: 30 });
  return Array.from({ length: 60 * RECORDED_SECONDS }, (_, frame) => {
    game.advanceTo(frame);
    bot.act();
    return game.report();
  }).flat();
}

/** `crowds` lists how many players there are in each measurement, until `enough` is true of one. */
async function measure(url: string, plays: Play[], seats: number, crowds: number[], enough = (_) => false) {
  const client = clientAt(url);
  const bytes = { up: 0, down: 0 };
  const players: { link: RoomLink; next: number }[] = [];
  const timer = setInterval(() => {
    for (const player of players) {
      const { link } = player;
      link.tick();
      const frame = frameOf(link.timeAt(performance.now()));
      while (plays[player.next]?.frame <= frame) link.send({ ...plays[player.next++], round: link.round.round });
    }
  }, 16);

  async function fillRoom(): Promise<void> {
    const dial = dialRoom(`${url}/`, (await client.post('/api/rooms', { variant: VARIANT })).body.id);
    const counted = (way: 'up' | 'down', pass: (text: string) => void) => (text: string) => {
      bytes[way] += text.length;
      pass(text);
    };
    const links = Array.from({ length: seats }, () => {
      return new RoomLink({
        dial(on) {
          const wire = dial({ ...on, message: counted('down', on.message) });
          return { ...wire, send: counted('up', wire.send) };
        },
        now: () => performance.now(),
        hello: { token: randomUUID() },
        onChange() {},
      });
    });
    players.push(...links.map((link) => ({ link, next: 0 })));
    while (links.some(({ status }) => status === 'connecting')) await sleep(20);
    for (const link of links) link.send({ type: 'ready', ready: true });
    while (links.some(({ status, boards, room }) => status !== 'closed' && boards.length === 0 && !room?.result))
      await sleep(20);
  }

  async function read() {
    const lines = String((await client.get('/metrics')).body).split('\n');
    const figures = Object.fromEntries(lines.map((line) => line.split(' ')));
    return { ...figures, ...bytes, seconds: performance.now() / 1000 };
  }

  const results = [];
  try {
    for (const crowd of crowds) {
      while (players.length < crowd)
        await Promise.all(Array.from({ length: Math.min(ROOMS_AT_ONCE, (crowd - players.length) / seats) }, fillRoom));
      await sleep(WARM_MS);
      const before = await read();
      await sleep(MEASURED_MS);
      const after = await read();
      const gain = (name: string) => after[name] - before[name];
      const lag = 'minosmith_room_lag_seconds';
      const bounds = Object.keys(after).flatMap((name) => name.match(`^${lag}_bucket.le="(.*)"`)?.[1] ?? []);
      const p99 = bounds.find((bound) => gain(`${lag}_bucket{le="${bound}"}`) >= 0.99 * gain(`${lag}_count`));
      results.push({
        players: players.length,
        playing: players.filter(({ link }) => link.room?.match).length,
        lagMs: 1000 * Number(p99.replace('Inf', 'Infinity')),
        cpuMs: (1000 * gain('process_cpu_seconds_total')) / gain('seconds'),
        kilobytes: after.process_resident_memory_bytes / 1024,
        up: gain('up') / gain('seconds') / players.length,
        down: gain('down') / gain('seconds') / players.length,
      });
      if (enough(results.at(-1))) break;
    }
  } finally {
    clearInterval(timer);
    for (const { link } of players) link.close();
  }
  return results;
}

async function reportCrowds(url: string, plays: Play[]): Promise<void> {
  // A late input sends a recording astray, and its match ends early.
  const holds = ({ lagMs, playing, players }) => lagMs <= 100 && playing === players;
  // Four players start the threads, so that what is gained after them is the players' own.
  const [base, ...steps] = await measure(
    url,
    plays,
    2,
    [4, 50, ...STEPS],
    (step) => step.players >= 500 && !holds(step),
  );
  const each = (step, figure: string) => (step[figure] - base[figure]) / (step.players - base.players);
  for (const step of steps) {
    const at = `${step.players} players in pairs`;
    report(`${at}, ${step.playing} still playing: p99 behind by at most`, [step.lagMs], 'ms');
    report(`${at}: CPU`, [each(step, 'cpuMs')], 'ms a second each');
    report(`${at}: memory`, [each(step, 'kilobytes')], 'KB each');
  }
  const [few, many] = steps;
  const held = Math.max(0, ...steps.filter(holds).map(({ players }) => players));
  report('the most players held within 100 ms at p99', [held], 'players', { atLeast: 500 });
  report('CPU for each at 500', [each(many, 'cpuMs') / each(few, 'cpuMs')], 'times that at 50', { atMost: 1.2 });
  report('memory for each at 500', [each(many, 'kilobytes') / each(few, 'kilobytes')], 'times that at 50', {
    atMost: 1.2,
  });
  report('a player sends', [few.up], 'bytes a second');
  report('a player in a pair receives', [few.down], 'bytes a second');
}

export default async function run() {
  const plays = record();
  const plugins = join(ROOT, '.build', 'bench-plugins');
  mkdirSync(plugins, { recursive: true });
  writeFileSync(join(plugins, 'same-bag.js'), SAME_BAG);
  await withServer(['--plugins', plugins], (url) => reportCrowds(url, plays));
  await withServer(['--plugins', plugins], async (url) => {
    const [{ down }] = await measure(url, plays, 16, [16]);
    report('a player among 16 receives', [down], 'bytes a second');
  });
}
