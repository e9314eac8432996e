// The opponents that a room offers.

export interface BotSkill {
  /** In pieces a second. */
  pace: number;
  /** How hard it thinks: see `BotSettings`. */
  strength: number;
  /** The share of its moves that it misjudges or misdrops, while its stack is low. */
  mistakes: number;
}

export interface BotLevel extends BotSkill {
  name: string;
  /** Whom it suits. */
  description: string;
}

/** By level, from 1. Strength 5 is too heavy for a server. */
export const BOT_LEVELS: readonly BotLevel[] = [
  { name: 'Novice', pace: 0.5, strength: 1, mistakes: 0.3, description: 'Slow and clumsy. For your first games.' },
  { name: 'Casual', pace: 0.8, strength: 2, mistakes: 0.14, description: 'Clears lines as they come.' },
  { name: 'Skilled', pace: 1.3, strength: 3, mistakes: 0.07, description: 'Saves up for big attacks.' },
  { name: 'Expert', pace: 2, strength: 3, mistakes: 0.035, description: 'Fast, and seldom slips.' },
  { name: 'Master', pace: 3, strength: 4, mistakes: 0.01, description: 'Very fast, and plans ahead.' },
];

/** Who sits in a seat. */
export interface Occupant {
  /** A bot's, in pieces a second. null for a person. */
  pace: number | null;
  /** Left out for a person, and for a bot that was given only a pace. */
  level?: number;
}

/** Undefined for a person. A bot that has only a pace plays to survive, which is cheap enough for any pace. */
export function skillOf({ pace, level }: Occupant): BotSkill | undefined {
  if (pace === null) return undefined;
  return level === undefined ? { pace, strength: 2, mistakes: 0 } : BOT_LEVELS[level - 1];
}
