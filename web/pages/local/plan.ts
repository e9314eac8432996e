// What is chosen before a match on one screen. The address holds it, so a reload and Back keep it.
import { addressOf, type Query } from '../../ui/address.ts';
import { idOf, type Player, readPlayers } from '../../ui/local-match/players.ts';

export const MOST_ROUNDS = 9;

export interface Plan {
  v: string | undefined;
  players: Player[];
  firstTo: number;
  /** Whether a game that has no attacks is given them. */
  attacks: boolean;
}

export function readPlan({ v, seats, to, attacks }: Query): Plan {
  // Two cannot share a touch screen.
  const usual = matchMedia('(pointer: coarse)').matches ? 'keys,bot2' : 'keys,keys';
  const firstTo = Math.min(MOST_ROUNDS, Math.max(1, Number.parseInt(to ?? '', 10) || 2));
  return { v, players: readPlayers(seats ?? usual), firstTo, attacks: attacks !== 'off' };
}

export function addressOfPlan({ v, players, firstTo, attacks }: Plan, playing = false): string {
  return addressOf({
    screen: 'local',
    v,
    seats: players.map(idOf).join(),
    to: String(firstTo),
    attacks: attacks ? undefined : 'off',
    play: playing ? '' : undefined,
  });
}
