import { definePlugin, type Game } from 'minosmith/plugin';

/**
 * The game's level, whichever plugin counts it. Write `use: ['level']`, then `game.service<Level>('level')`.
 * The player sees it as the stat `level`.
 */
export interface Level {
  /** undefined in a game that has no levels. */
  get(): number | undefined;
  /** For the plugin that counts levels. `nextAt` is the line count of the next rise, if that is not every tenth. */
  set(level: number, nextAt?: number): void;
  /** As last given to `set`. */
  nextAt(): number | undefined;
  /** In a scoring plugin's `score`, which runs before the level rises: the level once these `rows` have counted. */
  after(rows: number): number | undefined;
  /** For any other plugin: goes to `level` now. The speed follows if the plugin that counts levels uses `onJump`. */
  jumpTo(level: number): void;
  /** For the plugin that counts levels, to hear of each `jumpTo`. */
  onJump(listener: (level: number) => void): void;
}

function createLevel({ stats }: Game): Level {
  const listeners: ((level: number) => void)[] = [];
  return {
    get: () => stats.level,
    set(level, nextAt) {
      stats.level = level;
      if (nextAt !== undefined) stats.nextLevelAt = nextAt;
    },
    nextAt: () => stats.nextLevelAt,
    after(rows) {
      const { level, lines, nextLevelAt = 10 * Math.floor((lines - rows) / 10) + 10 } = stats;
      return level === undefined || lines < nextLevelAt ? level : level + 1 + Math.floor((lines - nextLevelAt) / 10);
    },
    jumpTo(level) {
      stats.level = level;
      for (const listener of listeners) listener(level);
    },
    onJump(listener) {
      listeners.push(listener);
    },
  };
}

export default definePlugin({
  id: 'level',
  name: 'Level library',
  description: 'Keeps the level for the plugins that count it, score by it or change it.',
  category: 'Libraries',
  provides: { level: createLevel },
});
