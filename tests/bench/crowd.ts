// Players who replay a recording in real rooms. Unlike bots they cost almost nothing, so they keep time on a busy machine.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { Bot } from '../../core/bot/bot.ts';
import { RoomLink } from '../../core/match/link.ts';
import { Prediction } from '../../core/match/prediction.ts';
import type { MemberRole, Play } from '../../core/match/protocol.ts';
import { frameOf } from '../../core/timeline/log.ts';
import { ROOT, sandbox } from '../../host/package.ts';
import { clientAt } from '../support/server-client.ts';
import { stackWith } from './games.ts';

/** One recording must fit every round's seed. Players who all play it attack at once, so their garbage cancels. */
const SAME_BAG = `let state = 1;
let bag = [];
export default { id: 'same-bag', role: 'randomizer', deal(event) {
  if (bag.length === 0) bag = [...'IJLOSTZ'];
  state = (state * 48271) % 2147483647;
  event.piece = { id: bag.splice(state % bag.length, 1)[0] };
} };`;
/** Where attacks are aimed they do not cancel. This takes garbage away as it rises, so that the recording still fits. */
const SWEEPER = `export default { id: 'sweeper', settled(event, game) {
  const isGarbage = (x) => game.board.get(x, 0)?.tag === 'garbage';
  while (isGarbage(0) || isGarbage(1)) game.board.removeRow(0);
} };`;
const PAIRS = 'guideline+versus+same-bag';
export const ROYALE = 'guideline+royale+same-bag+sweeper';

/** For the server's `--plugins`. */
export function crowdPlugins(): string {
  const folder = join(ROOT, '.build', 'bench-plugins');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'same-bag.js'), SAME_BAG);
  writeFileSync(join(folder, 'sweeper.js'), SWEEPER);
  return folder;
}

export function recordPlays(variant = PAIRS, seconds = 240): Play[] {
  const first = { log: '', frame: 0, taken: 0, heard: 0, mail: [], final: null };
  const game = new Prediction(sandbox(), stackWith(variant, [SAME_BAG, SWEEPER]), { round: 0, seed: 1 }, first);
  const bot = new Bot(game.session, { framesPerPiece: 30 });
  return Array.from({ length: 60 * seconds }, (_, frame) => {
    game.advanceTo(frame);
    bot.act();
    return game.report();
  }).flat();
}

/** In milliseconds: a bound on how far the referees were behind at p99, between two readings of the metrics. */
export function lagBetween(before, after): number {
  const gain = (name: string) => after[name] - before[name];
  const lag = 'minosmith_room_lag_seconds';
  const bounds = Object.keys(after).flatMap((name) => name.match(`^${lag}_bucket.le="(.*)"`)?.[1] ?? []);
  const p99 = bounds.find((bound) => gain(`${lag}_bucket{le="${bound}"}`) >= 0.99 * gain(`${lag}_count`));
  return 1000 * Number(p99.replace('Inf', 'Infinity'));
}

/** A link needs to look at its clocks only a few times a second. */
const TICKS_A_LOOK = 15;
const BOARDS = Buffer.from('{"type":"boards"');

/** The crowd shares the server's cores, so it spends as little as it can on what it sends and receives. */
export function openCrowd(plays: Play[], variant = PAIRS) {
  const bytes = { up: 0, down: 0 };
  const players: { link: RoomLink; next: number; received: number; send(text: string): void }[] = [];
  const endings = plays.map(({ type, round, ...rest }) => JSON.stringify(rest).slice(1));
  const timer = setInterval(tick, 16);
  let ticks = 0;

  function tick() {
    const now = performance.now();
    ticks++;
    for (let index = 0; index < players.length; index++) {
      const player = players[index];
      const { link } = player;
      if ((ticks + index) % TICKS_A_LOOK === 0) link.tick();
      const frame = frameOf(link.timeAt(now));
      while (plays[player.next]?.frame <= frame && link.status === 'open')
        player.send(`{"type":"play","round":${link.round.round},${endings[player.next++]}`);
    }
  }

  function enter(id: string, gateway: string, role: MemberRole) {
    // Only the first player looks at the boards.
    const isBlind = role === 'player' && players.length > 0;
    let socket: WebSocket;
    function send(text: string) {
      bytes.up += text.length;
      socket.send(text);
    }
    const link = new RoomLink({
      dial(on) {
        socket = new WebSocket(`${gateway.replace(/^http/, 'ws')}/api/rooms/${id}/socket`, {
          skipUTF8Validation: true,
        });
        const own = socket.on('open', on.open).on('close', on.close);
        own.on('error', () => {});
        own.on('message', (data: Buffer) => {
          bytes.down += data.length;
          member.received += data.length;
          if (isBlind && link.boards.length > 0 && BOARDS.every((byte, index) => byte === data[index])) return;
          on.message(String(data));
        });
        return { send, close: () => own.terminate() };
      },
      now: () => performance.now(),
      hello: { token: randomUUID(), role },
      onChange() {},
    });
    const member = { link, send, next: role === 'player' ? 0 : plays.length, received: 0 };
    players.push(member);
    return member;
  }

  /** Opens a room at `home`, and starts a match between players who connect to `gateway`. */
  async function fillRoom(seats: number, home: string, gateway = home) {
    const { id } = (await clientAt(home).post('/api/rooms', { variant, seats })).body;
    const members = Array.from({ length: seats }, () => enter(id, gateway, 'player'));
    const links = members.map(({ link }) => link);
    while (links.some(({ status }) => status === 'connecting')) await sleep(20);
    for (const link of links) link.send({ type: 'ready', ready: true });
    while (links.some(({ status, boards, room }) => status !== 'closed' && boards.length === 0 && !room?.result))
      await sleep(20);
    return members;
  }

  return {
    bytes,
    fillRoom,
    watch: (id: string, url: string) => enter(id, url, 'spectator'),
    size: () => players.length,
    /** A late input sends a recording astray, and its match ends early. */
    playing: () => players.filter(({ link }) => link.room?.match).length,
    close() {
      clearInterval(timer);
      for (const { link } of players) link.close();
    },
  };
}
