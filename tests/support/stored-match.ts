// Matches put straight into a site's store, with a round that was really played.
import { pin } from '../../core/match/stacks.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { matchRow } from '../../host/store/matches.ts';
import { openRound } from './referee.ts';

export const QUEUE = 'guideline+versus';

let detail: object | undefined;

/** A second in which nobody touches a key. */
function playRound() {
  const { referee, play } = openRound(QUEUE, 1, [{ pace: null }, { pace: null }]);
  play(1);
  referee.stop('Enough.');
  const stack = pin(resolveLocal(QUEUE));
  return { rulesVersion: stack.rulesVersion, stacks: [stack, stack], rounds: [play(10)] };
}

/** The first seat wins. One with no `id` has no identity, as in a match from the first release. */
export async function storeMatch(
  { store, clock },
  seats: { id?: string; name: string; bot?: boolean }[],
  { listed = true, rated = false } = {},
): Promise<string> {
  detail ??= playRound();
  const players = seats.map(({ name, bot = false }, member) => ({ member, name, bot, wins: 0, stats: {} }));
  const result = { variant: QUEUE, winner: 0, winners: [0], problem: null, rounds: 1, players };
  const row = matchRow(result, detail, listed, clock.now++);
  await store.matches.add({ ...row, players: seats.map(({ id }) => id ?? null), ratedIn: rated ? QUEUE : undefined });
  return row.id;
}

/** A named client that knows its own id, name and recovery code. */
export async function person(site, name: string) {
  const client = site.visitor();
  const { player, recoveryCode } = (await client.post('/api/me', { name })).body;
  return Object.assign(client, { id: player.id, name, recoveryCode });
}
