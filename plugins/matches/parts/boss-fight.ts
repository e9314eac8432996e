// The enemy in `boss`: it rests, winds up and strikes, unless it is hurt enough to stagger first.
import type { Match } from 'minosmith/plugin';

type Mood = 'calm' | 'windingUp' | 'staggered';
/** What the boards hear. `lines` of garbage come with a strike. */
export type Move = { mood: Mood; isEnraged: boolean; cry?: string; lines?: number; messiness?: number };

/** A match has these, and so has a game that is played alone. */
export type Arena = Pick<Match, 'frame' | 'random' | 'after' | 'show'> & {
  readonly options: { readonly health: number; readonly seconds: number };
};

export interface Fight {
  readonly isWon: boolean;
  hurt(damage: number): void;
  /** One player fewer is left to stagger it. */
  losePlayer(): void;
}

const STRIKES = [
  { name: 'Swipe', lines: 1, messiness: 0 },
  { name: 'Quake', lines: 2, messiness: 1 },
  { name: 'Slam', lines: 3, messiness: 0 },
];
const WIND_UP_FRAMES = 4 * 60;
/** Damage for each player, within one wind-up. */
const STAGGER = 4;
/** Strikes gain a line this often, so that no fight goes on for ever. */
const GROWTH_FRAMES = 90 * 60;

export function startFight(arena: Arena, players: number, tell: (move: Move) => void): Fight {
  const fullHealth = arena.options.health * players;
  let health = fullHealth;
  let standing = players;
  let windUp: { damage: number; cancel(): void } | null = null;
  const isEnraged = (): boolean => health <= fullHealth / 3;

  function show(): void {
    arena.show('Boss', { value: health, max: fullHealth });
    arena.show('Stagger', windUp && { value: windUp.damage, max: STAGGER * standing });
  }

  function rest(move: Omit<Move, 'isEnraged'>): void {
    windUp = null;
    tell({ ...move, isEnraged: isEnraged() });
    arena.after((isEnraged() ? 30 : 60) * arena.options.seconds, prepare);
    show();
  }

  function prepare(): void {
    const { name, lines, messiness } = STRIKES[Math.floor(arena.random() * STRIKES.length)];
    const strike = { lines: lines + Math.floor(arena.frame / GROWTH_FRAMES), messiness };
    windUp = { damage: 0, cancel: arena.after(WIND_UP_FRAMES, () => rest({ mood: 'calm', ...strike })) };
    tell({ mood: 'windingUp', isEnraged: isEnraged(), cry: `${name} coming` });
    show();
  }

  rest({ mood: 'calm' });
  return {
    get isWon() {
      return health === 0;
    },
    hurt(damage) {
      health = Math.max(0, health - damage);
      if (windUp) windUp.damage += damage;
      if (windUp && windUp.damage >= STAGGER * standing) {
        windUp.cancel();
        rest({ mood: 'staggered', cry: 'Staggered!' });
      } else show();
    },
    losePlayer() {
      standing = Math.max(1, standing - 1);
    },
  };
}
