// Rooms, their referee and their members in one thread, on a clock and a network that the test moves.
// Their rounds have the same seeds in every run.

import { BotPlayer, type BotPlayerSettings } from '../../core/match/bot-player.ts';
import { type LinkSettings, RoomLink } from '../../core/match/link.ts';
import { previewBoard } from '../../core/match/preview.ts';
import type { RoomSettings, ServerMessage } from '../../core/match/protocol.ts';
import { unpin } from '../../core/match/stacks.ts';
import { createRandom } from '../../core/random.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { sandbox } from '../../host/package.ts';
import { openCatalogue } from '../../host/plugins/catalogue.ts';
import { localDirectory } from '../../host/rooms/directory.ts';
import { Referees, type Spawn } from '../../host/rooms/referees.ts';
import { Rooms, TICK_MS } from '../../host/rooms/rooms.ts';
import { Rounds } from '../../host/rooms/rounds.ts';
import { countSeeds } from './counted-seeds.ts';
import { folderWith, pluginText } from './files.ts';

export const RESTLESS = {
  /** Changes every board in every frame, far faster than a crowd can be told. Seat N is out after 12 s and N frames. */
  'restless.ts': pluginText(
    'restless',
    `rules: { gravity: 0 },
    tick(event, game) {
      game.stats.score = game.frame;
      game.board.set((game.frame + game.seat) % 9, game.frame % 7, game.frame % 2 ? { color: '#888' } : null);
      if (game.frame === 720 + game.seat) game.end('lost', 'time');
    },`,
  ),
};

/** `files` go in the plugins folder. With `stepMs`, each step of a round takes the referee's thread that long. */
export function testRooms(files: Record<string, string> = {}, stepMs = 0) {
  countSeeds();
  const { plugins } = openCatalogue(folderWith(files));
  const byHash = new Map([...plugins.values()].map((plugin) => [plugin.hash, plugin]));
  const random = createRandom(7);
  const world = {
    now: 0,
    hung: 0,
    cutOff: false,
    outage: undefined,
    stored: [],
    reported: [],
    errors: [],
    holders: new Map(),
  };
  const now = () => world.now;
  const spawn: Spawn = (on) => {
    const stopwatch = () => (world.now += stepMs);
    const receive = () => (stepMs > 0 ? { now: world.now, orders: [] } : undefined);
    const rounds = new Rounds(sandbox(), stopwatch, { receive, post: on.answer, running: new Int32Array(1) });
    return { post: (batch) => world.hung || rounds.run(batch), running: () => world.hung, end: async () => {} };
  };
  const onError = (error) => world.errors.push(error);
  const rooms = new Rooms({
    now,
    onError,
    directory: localDirectory(),
    referees: new Referees({ threads: 1, spawn, now, onLag() {}, onCosts() {}, onError }),
    resolve: (variant) => resolveVariant(variant, plugins),
    loadPlugins: async (hashes) => hashes.map((hash) => byHash.get(hash)),
    async admit() {},
    preview: async (pinned, seating) => previewBoard(sandbox(), stackOf(pinned), seating),
    holderOf: async (name) => world.holders.get(name),
    stored: { find: async () => undefined },
    chat: {
      async limit() {},
      isBanned: async () => false,
      async report(line) {
        await world.outage;
        world.reported.push({ ...line, times: 1 });
      },
      second: async (id) => void world.reported.find((line) => line.id === id).times++,
      onError,
    },
    watch: () => () => {},
    isCutOff: () => world.cutOff,
    ratingsOf: async () => undefined,
    async save(result, detail, _listed, entrants) {
      await world.outage;
      return String(world.stored.push({ result, ...detail, ...entrants }) - 1);
    },
  });
  const tickers: (() => void)[] = [];
  const stackOf = (pinned) =>
    unpin(
      pinned,
      pinned.plugins.map(({ hash }) => byHash.get(hash)),
    );

  /** One direction of a connection: in order, each message late by up to a third more than `net.delay`. */
  function pipe(net) {
    const queue: { at: number; deliver(): void }[] = [];
    tickers.push(() => {
      while (queue.length > 0 && queue[0].at <= world.now) queue.shift().deliver();
    });
    return (deliver: () => void) => queue.push({ at: world.now + net.delay * (1 + random() / 3), deliver });
  }

  let tokens = 0;
  function seatAt(id: string, { delay = 0, speed = 1, visitor = null, ...hello }) {
    const heard: ServerMessage[] = [];
    /** `cut` ends the connection at both ends; `strand` only at the client's, which leaves it half open. */
    const net = { delay, down: false, buffered: 0, received: 0, cut() {}, strand() {}, raw(_text: string) {} };
    const dial: LinkSettings['dial'] = (on) => {
      const [up, down] = [pipe(net), pipe(net)];
      let alive = !net.down;
      const inbox = rooms.connect(
        id,
        {
          send(text) {
            net.received += Buffer.byteLength(text);
            down(() => alive && on.message(text));
          },
          close: () => down(on.close),
          get buffered() {
            return net.buffered;
          },
        },
        visitor,
        '',
      );
      down(alive ? on.open : on.close);
      net.raw = (text) => up(() => alive && inbox.message(text));
      net.strand = () => {
        alive = false;
        on.close();
      };
      net.cut = () => {
        net.strand();
        inbox.closed();
      };
      return { send: net.raw, close: () => up(() => alive && inbox.closed()) };
    };
    const settings = {
      dial,
      now: () => world.now * speed,
      hello: { token: `a-token-for-member-${tokens++}`, ...hello },
      onChange: (message) => message && heard.push(message),
    };
    return { settings, net, heard, all: (type: string) => heard.filter((message) => message.type === type) };
  }

  async function pass(ms: number, done = (): unknown => false) {
    for (const end = world.now + ms; world.now < end && !done(); ) {
      world.now += TICK_MS;
      for (const tick of tickers) tick();
      rooms.tick();
      // What waits only for promises is done before the clock moves on.
      for (let turn = 0; turn < 10; turn++) await null;
    }
  }

  async function until(done: () => unknown, ms = 300_000) {
    await pass(ms, done);
    if (!done()) throw new Error(`Still waiting after ${ms} ms for ${done}`);
  }

  async function joined<T extends { link: RoomLink }>(member: T, tick: () => void) {
    tickers.push(tick);
    await until(() => member.link.room || member.link.status === 'closed');
    return member;
  }

  return {
    world,
    rooms,
    stackOf,
    pass,
    until,
    open: async (variant: string, settings: Partial<RoomSettings> = {}) =>
      (await rooms.create({ variant, firstTo: 1, seats: 16, public: false, ...settings })).id,
    /** Someone who makes no inputs but those that the test sends. */
    join(id: string, options = {}) {
      const { settings, ...rest } = seatAt(id, options);
      const link = new RoomLink(settings);
      return joined({ ...rest, link, token: settings.hello.token }, () => link.tick());
    },
    joinBot(id: string, pace: number, options = {}, own: Partial<BotPlayerSettings> = {}) {
      const { settings, ...rest } = seatAt(id, options);
      const bot = new BotPlayer({ ...settings, sandbox: sandbox(), stackOf, pace, ...own });
      return joined({ ...rest, link: bot.link, bot }, () => bot.tick());
    },
    /** Returns as the first round's countdown ends. */
    async begin(...players: { link: RoomLink }[]) {
      const before = players[0].link.round;
      for (const { link } of players) link.send({ type: 'ready', ready: true });
      await until(() => players.every(({ link }) => link.round !== before && link.round.startsAt <= world.now));
    },
    async result({ link }: { link: RoomLink }) {
      await until(() => link.room.result);
      return link.room.result;
    },
  };
}
