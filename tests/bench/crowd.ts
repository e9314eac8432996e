// Players who replay a recording in real rooms. Unlike bots they cost almost nothing, so they keep time on a busy machine.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bot } from '../../core/bot/bot.ts';
import { RoomLink } from '../../core/match/link.ts';
import { Prediction } from '../../core/match/prediction.ts';
import type { Play } from '../../core/match/protocol.ts';
import { frameOf } from '../../core/timeline/log.ts';
import { dialRoom } from '../../host/cli/dial.ts';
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
const VARIANT = 'guideline+versus+same-bag';
const RECORDED_SECONDS = 240;

/** For the server's `--plugins`. */
export function crowdPlugins(): string {
  const folder = join(ROOT, '.build', 'bench-plugins');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'same-bag.js'), SAME_BAG);
  return folder;
}

export function recordPlays(): Play[] {
  const first = { log: '', frame: 0, taken: 0, heard: 0, mail: [], final: null };
  const game = new Prediction(sandbox(), stackWith(VARIANT, [SAME_BAG]), { round: 0, seed: 1 }, first);
  const bot = new Bot(game.session, { framesPerPiece: 30 });
  return Array.from({ length: 60 * RECORDED_SECONDS }, (_, frame) => {
    game.advanceTo(frame);
    bot.act();
    return game.report();
  }).flat();
}

export function openCrowd(plays: Play[]) {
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

  /** Opens a room at `home`, and starts a match between players who connect to `door`. */
  async function fillRoom(seats: number, home: string, gateway = home): Promise<void> {
    const dial = dialRoom(`${gateway}/`, (await clientAt(home).post('/api/rooms', { variant: VARIANT })).body.id);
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

  return {
    bytes,
    fillRoom,
    size: () => players.length,
    /** A late input sends a recording astray, and its match ends early. */
    playing: () => players.filter(({ link }) => link.room?.match).length,
    close() {
      clearInterval(timer);
      for (const { link } of players) link.close();
    },
  };
}
