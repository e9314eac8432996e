// Opens a room on a server, and plays a match in it with bots over real sockets.
import { randomUUID } from 'node:crypto';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { type ErrorData, Refusal } from '../../core/errors.ts';
import { BotPlayer } from '../../core/match/bot-player.ts';
import type { MatchResult, RoomListing, RoomState } from '../../core/match/protocol.ts';
import { unpin } from '../../core/match/stacks.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { sandbox } from '../package.ts';
import { dialRoom } from './dial.ts';
import { Remote } from './remote.ts';

const JOIN_MS = 20_000;
const TICK_MS = 12;

export interface BotMatch {
  /** The site's address, ending in "/". */
  root: string;
  variant: string;
  /** By seat, in pieces a second. */
  paces: number[];
  /** Seconds into a round after which the bots start to slip. */
  stamina: number;
  firstTo: number;
  seconds: number;
  onOpen(room: RoomState, plugins: LoadedPlugin[]): void;
}

/** A match that outlasts `seconds` is stopped, and its result has a `problem`. */
export async function playBotMatch(match: BotMatch): Promise<MatchResult> {
  const { root, variant, paces, stamina, firstTo, seconds, onOpen } = match;
  const remote = new Remote(root);
  const { id } = await remote.ask<RoomListing>('POST', 'api/rooms', { variant, firstTo, seats: paces.length });
  const bots: BotPlayer[] = [];
  let plugins: LoadedPlugin[] = [];
  let refusal: ErrorData | undefined;

  /** Plays on until `done`, and returns false if `ms` pass first. */
  const until = async (done: () => unknown, ms: number): Promise<boolean> => {
    for (const end = performance.now() + ms; !done(); await sleep(TICK_MS)) {
      if (refusal) throw new Refusal(refusal.code ?? 'unknown', refusal.values ?? {}, refusal.message);
      const problem = bots.find(({ link }) => link.status === 'closed')?.link.problem;
      if (problem) throw new Refusal('match-stopped', {}, problem);
      if (performance.now() > end) return false;
      for (const bot of bots) {
        bot.tick();
        // The sockets are served between one bot's thinking and the next.
        await setImmediate();
      }
    }
    return true;
  };

  /** A command that is sent as a connection drops is lost. */
  const insist = async (done: () => unknown, command: () => void): Promise<void> => {
    for (let tries = 0; tries < JOIN_MS / 1000 && !done(); tries++) {
      command();
      await until(done, 1000);
    }
  };

  try {
    // One at a time, so that the seats are in this order.
    for (const [seat, pace] of paces.entries()) {
      const bot = new BotPlayer({
        dial: dialRoom(root, id),
        now: () => performance.now(),
        hello: { token: randomUUID(), name: `Bot ${seat}` },
        sandbox: sandbox(),
        stackOf: (pinned) => unpin(pinned, plugins),
        pace,
        stamina: 60 * stamina,
        onChange(message) {
          if (message?.type === 'refused' || (message?.type === 'closed' && !message.retry)) refusal ??= message;
        },
      });
      bots.push(bot);
      if (!(await until(() => bot.link.room, JOIN_MS)))
        throw new Refusal(
          'unreachable',
          { service: root },
          `Cannot open a WebSocket to ${root}. A proxy in front of it must pass upgrades on.`,
        );
    }
    const { link } = bots[0];
    const room = link.room as RoomState;
    plugins = await Promise.all(
      room.stack.plugins.map(({ hash }) => remote.ask<LoadedPlugin>('GET', `api/code/${hash}`)),
    );
    onOpen(room, plugins);
    const result = () => link.room?.result;
    const begun = () => link.room?.match ?? result();
    await insist(begun, () => {
      for (const bot of bots) bot.link.send({ type: 'ready', ready: true });
    });
    const inTime = begun() && (await until(result, seconds * 1000));
    await insist(result, () => link.send({ type: 'stop' }));
    const found = result();
    if (!found) throw new Refusal('match-stopped', {}, 'The server gave no result.');
    const late = `Nobody had won after ${seconds} s. Allow longer with --seconds, or tire the bots sooner with --stamina.`;
    return inTime || found.problem === null ? found : { ...found, problem: late };
  } finally {
    for (const { link } of bots) {
      link.send({ type: 'leave' });
      link.close();
    }
  }
}
