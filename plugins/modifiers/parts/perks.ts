// The upgrades that a player may be offered.
import type { Game } from 'minosmith/plugin';

interface Upgrade {
  label: string;
  description: string;
  /** Whether it would change anything in this game, now. Left out, it always does. */
  helps?(game: Game): boolean;
  take(game: Game): unknown;
}

/** What the upgrades so far add up to. The plugin's hooks read it. */
export const perks = { speed: 1, pay: 1, jackpot: 1, lives: 0, skips: 0, calmPieces: 0, cascade: false };

export function digOut({ board }: Game, rows: number): void {
  for (let n = 0; n < rows; n++) board.removeRow(0);
}

function someCell({ board }: Game, wanted: (x: number, y: number) => boolean): boolean {
  for (let y = 0; y < board.height; y++) {
    for (let x = 0; x < board.width; x++) if (board.blocked(x, y) && wanted(x, y)) return true;
  }
  return false;
}

function longestPiece({ pieces, cellsOf }: Game): string {
  const length = (id: string): number => new Set(cellsOf({ id, x: 0, y: 0, rotation: 0 }).map(([x]) => x)).size;
  return pieces.map(({ id }) => id).reduce((best, id) => (length(id) > length(best) ? id : best));
}

export const UPGRADES: Record<string, Upgrade> = {
  feather: {
    label: 'Feather',
    description: 'Pieces fall half as fast.',
    helps: ({ rules }) => rules.gravity > 0,
    take: () => (perks.speed /= 2),
  },
  daredevil: {
    label: 'Daredevil',
    description: 'Double points, but pieces fall twice as fast.',
    helps: () => perks.pay < 100,
    take() {
      perks.speed *= 2;
      perks.pay *= 2;
    },
  },
  calm: {
    label: 'Calm',
    description: 'The next 15 pieces wait for you to drop them.',
    helps: ({ rules }) => rules.gravity > 0,
    take: () => (perks.calmPieces += 15),
  },
  grip: {
    label: 'Grip',
    description: 'A landed piece takes a third of a second longer to lock.',
    take({ rules: { lockDelay, gravity }, setRules }) {
      const frames = lockDelay === 'gravity' ? Math.ceil(1 / Math.max(gravity, 1 / 60)) : lockDelay;
      setRules({ lockDelay: frames + 20 });
    },
  },
  foresight: {
    label: 'Foresight',
    description: 'See two more pieces ahead.',
    helps: ({ rules }) => rules.previews <= 5,
    take: ({ rules, setRules }) => setRules({ previews: rules.previews + 2 }),
  },
  pocket: {
    label: 'Pocket',
    description: 'You can hold a piece.',
    helps: ({ rules }) => !rules.hold,
    take: ({ setRules }) => setRules({ hold: true }),
  },
  juggler: {
    label: 'Juggler',
    description: 'Swap with the hold as often as you like.',
    helps: ({ rules }) => rules.hold && !rules.endlessHold,
    take: ({ setRules }) => setRules({ endlessHold: true }),
  },
  shadow: {
    label: 'Shadow',
    description: 'See where each piece will land.',
    helps: ({ rules }) => !rules.ghost,
    take: ({ setRules }) => setRules({ ghost: true }),
  },
  polish: {
    label: 'Polish',
    description: 'Your points multiplier rises by a half.',
    take: () => (perks.pay += 0.5),
  },
  jackpot: {
    label: 'Jackpot',
    description: 'Three or more rows at once pay their points once more.',
    take: () => perks.jackpot++,
  },
  windfall: {
    label: 'Windfall',
    description: 'Get 200 points now for each line so far.',
    take: ({ stats }) => (stats.score += 200 * stats.lines),
  },
  life: {
    label: 'Second wind',
    description: 'Once, a top-out empties the board instead.',
    take: () => perks.lives++,
  },
  skips: {
    label: 'Picky',
    description: 'Throw away five pieces of your choice with the Skip key.',
    take: () => (perks.skips += 5),
  },
  bars: {
    label: 'Delivery',
    description: 'Three of the longest piece come next.',
    helps: ({ pieces }) => pieces.length > 1,
    take(game) {
      const bar = { id: longestPiece(game) };
      game.queue = [bar, bar, bar, ...game.queue];
    },
  },
  shovel: {
    label: 'Shovel',
    description: 'The bottom six rows vanish now.',
    helps: (game) => someCell(game, () => true),
    take: (game) => digOut(game, 6 * game.rules.cellSize),
  },
  landslide: {
    label: 'Landslide',
    description: 'Every cell drops into the holes below it now, and full rows clear.',
    helps: (game) => someCell(game, (x, y) => !game.board.blocked(x, y - 1)),
    take({ board, runClears }) {
      board.settle('cells');
      runClears();
    },
  },
  cascade: {
    label: 'Cascade',
    description: 'After a clear, loose pieces fall and may clear again.',
    helps: () => !perks.cascade,
    take: () => (perks.cascade = true),
  },
};
