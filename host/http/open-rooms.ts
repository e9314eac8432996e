// Joins the rooms to the rest of a site.
import { availableParallelism } from 'node:os';
import { Histogram } from 'prom-client';
import { DEFAULT_BASE } from '../plugins/defaults.ts';
import type { Archive } from '../rooms/archive.ts';
import type { Directory } from '../rooms/directory.ts';
import { Referees, spawnThread } from '../rooms/referees.ts';
import { Rooms } from '../rooms/rooms.ts';
import { matchRow } from '../store/matches.ts';
import { chatServices } from './chat-services.ts';
import { resolveAffordably } from './library/stacks.ts';
import type { Site } from './site.ts';
import { within } from './within.ts';

/** A database that takes longer keeps nobody waiting at a room's door. */
const NAME_MS = 1000;

export function openRooms(
  site: Pick<
    Site,
    | 'settings'
    | 'limiter'
    | 'store'
    | 'library'
    | 'log'
    | 'metrics'
    | 'now'
    | 'hidden'
    | 'measures'
    | 'ledger'
    | 'readiness'
  >,
  directory: Directory,
  archive: Archive,
): Rooms {
  const { store, library, log, metrics, hidden, measures, ledger } = site;
  const lag = new Histogram({
    name: 'minosmith_room_lag_seconds',
    help: 'How far behind the clock the boards are when a referee reports.',
    buckets: [0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.15, 0.25, 0.5, 1, 5],
    registers: [metrics.registry],
  });
  const now = (): number => performance.now();
  const onError = (err: unknown): void => log.error({ err }, 'A room failed.');
  const rooms = new Rooms({
    now,
    onError,
    directory,
    chat: chatServices(site),
    stored: store.rooms,
    standardGame: DEFAULT_BASE,
    holderOf: (name) =>
      within(NAME_MS, store.players.byIdOrName(name)).then(
        (player) => player?.id,
        () => undefined,
      ),
    preview: (stack, seating, payer) => measures.preview(stack, seating, payer),
    referees: new Referees({
      threads: Math.min(8, Math.max(2, availableParallelism() - 1)),
      spawn: spawnThread,
      now,
      onCosts: ledger.for('rooms'),
      onLag: (ms) => lag.observe(ms / 1000),
      onError,
    }),
    prepare: (variant) => library.prepare(variant),
    resolve: (variant) => resolveAffordably(variant, library.known),
    loadPlugins: (hashes) => library.load(hashes),
    async admit(seats, payer) {
      await hidden.check(seats[0].stack.plugins);
      await measures.admitRoom(seats, payer);
    },
    watch: (plugins, stop) => hidden.watch(plugins, stop),
    isCutOff: () => ['away', 'silent'].includes(site.readiness.troubles.redis),
    ratingsOf: (id) =>
      store.matches.summary(id).then(
        (summary) => summary?.ratings,
        () => undefined,
      ),
    save: (result, detail, listed, entrants) =>
      archive.keep({ ...matchRow(result, detail, listed, site.now()), ...entrants }),
  });
  metrics.gauge('minosmith_rooms', 'Rooms that are open.', () => rooms.counts.rooms);
  metrics.gauge('minosmith_matches', 'Matches being played.', () => rooms.counts.matches);
  metrics.gauge('minosmith_room_members', 'People in rooms.', () => rooms.counts.members);
  metrics.gauge('minosmith_unstored_matches', 'Matches that wait for the database.', () => archive.count);
  rooms.run();
  return rooms;
}
