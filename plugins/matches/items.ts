import { definePlugin, type Game, type Match } from 'minosmith/plugin';
import { breakMirror, doChores, ITEMS } from './parts/item-list.ts';
import { best, refreshSeats, rivalsOf } from './parts/seats.ts';

type Message = { kind: 'throw' | 'reflect'; item: string } | { kind: 'nextRival' };

const options = {
  lines: { label: 'Lines to earn an item', default: 4, min: 1, max: 40, step: 1 },
  seconds: { label: 'Seconds until an item uses itself', default: 10, min: 1, max: 120, step: 1 },
};
type Board = Game<typeof options>;

// On a board.
let held: { item: string; cancelFuse(): void } | null = null;
/** The count of lines at which the last item was earned. */
let earnedAt = 0;

function showSlot(game: Board): void {
  const { lines } = game.options;
  game.show('Item', held?.item ?? { value: Math.min(lines, game.stats.lines - earnedAt), max: lines });
}

function earn(game: Board): void {
  const names = Object.keys(ITEMS).filter((name) => {
    const { on, isUseful } = ITEMS[name];
    return (on === 'you' || game.seats > 1) && (isUseful?.(game) ?? true);
  });
  const item = names[Math.floor(game.random() * names.length)];
  held = { item, cancelFuse: game.after(60 * game.options.seconds, () => useItem(game)) };
  earnedAt = game.stats.lines;
  game.announce(`${item}: ${ITEMS[item].does}`);
  game.tone(660, 8);
}

function useItem(game: Board): void {
  if (!held) return;
  const { item, cancelFuse } = held;
  cancelFuse();
  held = null;
  if (ITEMS[item].on === 'you') ITEMS[item].land(game);
  else game.send({ kind: 'throw', item } satisfies Message, 'match');
  showSlot(game);
}

// In the match: whom each seat has chosen. Without a choice, items go to the rival who has attacked most.
const chosen = new Map<number, number>();

function choose(match: Match, seat: number, rival: number | undefined): void {
  if (rival === undefined) chosen.delete(seat);
  else chosen.set(seat, rival);
  match.show('Items hit', rival === undefined ? 'The leader' : `Seat ${rival + 1}`, seat);
}

function victimOf(match: Match, seat: number): number | undefined {
  const leaders = best(rivalsOf(match, seat), ({ stats }) => stats.attack ?? 0);
  return chosen.get(seat) ?? leaders[Math.floor(match.random() * leaders.length)]?.seat;
}

export default definePlugin({
  id: 'items',
  name: 'Items',
  description: 'Clears earn items, which help you or hit the rival of your choice.',
  howTo: 'Clear lines to earn an item. Pick a rival and use it, or it soon uses itself.',
  category: 'Matches',
  base: 'guideline',
  use: ['versus'],
  options,
  actions: { useItem: { label: 'Use item', key: 'KeyF' }, nextRival: { label: 'Next rival', key: 'KeyG' } },
  ready(_event, game) {
    showSlot(game);
  },
  input({ action, down }, game) {
    if (action === 'useItem' && down) useItem(game);
    if (action === 'nextRival' && down) game.send({ kind: 'nextRival' } satisfies Message, 'match');
  },
  settled(_event, game) {
    doChores();
    if (!held && game.stats.lines - earnedAt >= game.options.lines) earn(game);
    showSlot(game);
  },
  receive({ message, sender }, game) {
    const { kind, item } = message as Extract<Message, { item: string }>;
    if (kind === 'throw' && breakMirror(game)) {
      game.announce(`${item} sent back`);
      game.send({ kind: 'reflect', item } satisfies Message, sender);
      return;
    }
    game.announce(`Hit by ${item}`);
    game.effect({ shake: 0.3 });
    ITEMS[item].land(game);
  },
  match: {
    start(_event, match) {
      // With one rival there is nothing to choose.
      if (match.seats.length <= 2) return;
      for (const { seat } of match.seats) {
        match.show('Seat', seat + 1, seat);
        choose(match, seat, undefined);
      }
    },
    route(event, match) {
      if (event.plugin !== 'items') return;
      const { from } = event;
      const { kind } = event.message as Message;
      if (kind === 'nextRival') {
        const current = chosen.get(from) ?? -1;
        choose(match, from, rivalsOf(match, from).find(({ seat }) => seat > current)?.seat);
      } else if (kind === 'throw') {
        const victim = victimOf(match, from);
        event.to = victim === undefined ? [] : [victim];
      }
    },
    ended(event, match) {
      refreshSeats(match);
      for (const [seat, rival] of chosen) if (rival === event.seat) choose(match, seat, undefined);
    },
  },
});
