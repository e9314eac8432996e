// Who can take a seat at one screen, and with what they play.
import { BOT_LEVELS } from '../../../core/match/bot-levels.ts';
import { connectedPads } from '../../input/gamepad.ts';

/** A gamepad's `number` and a bot's `level` count from 1. */
export type Player = { kind: 'keys' } | { kind: 'pad'; number: number } | { kind: 'bot'; level: number };

export const SEATS = { least: 2, most: 4, atTheKeyboard: 2 };
export const KEYS: Player = { kind: 'keys' };

export const PLAYERS: readonly Player[] = [
  KEYS,
  ...Array.from({ length: SEATS.most }, (_, index): Player => ({ kind: 'pad', number: index + 1 })),
  ...BOT_LEVELS.map((_, index): Player => ({ kind: 'bot', level: index + 1 })),
];

/** As an address has it. */
export function idOf(player: Player): string {
  return player.kind === 'keys' ? 'keys' : player.kind === 'pad' ? `pad${player.number}` : `bot${player.level}`;
}

/** Whether `player` may join `others`. */
export function isFree(player: Player, others: readonly Player[]): boolean {
  const alike = others.filter((other) => idOf(other) === idOf(player)).length;
  return player.kind === 'bot' || alike < (player.kind === 'keys' ? SEATS.atTheKeyboard : 1);
}

/** Leaves out those that cannot be seated, and fills up to the least. */
export function readPlayers(ids: string): Player[] {
  const players: Player[] = [];
  for (const id of ids.split(',')) {
    const player = PLAYERS.find((each) => idOf(each) === id);
    if (player && isFree(player, players) && players.length < SEATS.most) players.push(player);
  }
  while (players.length < SEATS.least) players.push(KEYS);
  return players;
}

/** Undefined unless that seat shares the keyboard. */
export function halfOf(players: readonly Player[], seat: number): 'left' | 'right' | undefined {
  const typing = [...players.keys()].filter((each) => players[each].kind === 'keys');
  return typing.length > 1 ? (['left', 'right'] as const)[typing.indexOf(seat)] : undefined;
}

/** Whether that seat has the only person, who may then use any device. */
export function isAlone(players: readonly Player[], seat: number): boolean {
  return players.every(({ kind }, each) => (kind === 'bot') !== (each === seat));
}

export function labelOfPlayer(player: Player): string {
  if (player.kind === 'bot') return `${BOT_LEVELS[player.level - 1].name} bot`;
  return player.kind === 'pad' ? `Gamepad ${player.number}` : 'Keyboard';
}

export function nameOf(players: readonly Player[], seat: number): string {
  const player = players[seat];
  if (player.kind !== 'bot') return `Player ${seat + 1}`;
  const hasTwin = players.some((other, each) => each !== seat && idOf(other) === idOf(player));
  return hasTwin ? `${labelOfPlayer(player)} ${seat + 1}` : labelOfPlayer(player);
}

export function padOf(number: number): Gamepad | null {
  return connectedPads()[number - 1] ?? null;
}

/** The first of their gamepads that is not connected. */
export function missingPad(players: readonly Player[]): number | undefined {
  return players.flatMap((player) => (player.kind === 'pad' && !padOf(player.number) ? player.number : [])).at(0);
}
