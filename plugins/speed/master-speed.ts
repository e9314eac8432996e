import { definePlugin, type Game } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

/** From each level on, the 256ths of a row that a piece falls in a frame. */
// biome-ignore format: a table
const GRAVITY = [
  [0, 4], [30, 6], [35, 8], [40, 10], [50, 12], [60, 16], [70, 32], [80, 48], [90, 64],
  [100, 80], [120, 96], [140, 112], [160, 128], [170, 144],
  [200, 4], [220, 32], [230, 64], [233, 96], [236, 128], [239, 160], [243, 192], [247, 224], [251, 256],
  [300, 512], [330, 768], [360, 1024], [400, 1280], [420, 1024], [450, 768], [500, 5120],
];
const LAST_LEVEL = 999;

let level: Level;
let isFirstPiece = true;
let gravity = 0;

function advance(game: Game, levels: number): void {
  const reached = Math.min(LAST_LEVEL, (level.get() ?? 0) + levels);
  level.set(reached);
  const [, due] = GRAVITY.findLast(([from]) => reached >= from) ?? GRAVITY[0];
  if (due !== gravity) game.setRules({ gravity: due / 256 });
  gravity = due;
}

export default definePlugin({
  id: 'master-speed',
  name: 'Arcade speed',
  description:
    'Each piece and row adds a level, only a clear passes a hundred, and from level 500 pieces drop at once.',
  role: 'speed',
  use: ['level'],
  needs: ['level'],
  rules: { spawnDelay: 30, clearDelay: 41, lockDelay: 30, lockReset: 'step' },
  setup(_event, game) {
    level = game.service('level') as Level;
    level.onJump(() => advance(game, 0));
    advance(game, 0);
  },
  spawn({ from }, game) {
    const now = level.get() ?? 0;
    const isStopped = now % 100 === 99 || now === LAST_LEVEL - 1;
    advance(game, isFirstPiece || isStopped || from === 'hold' ? 0 : 1);
    isFirstPiece = false;
  },
  score({ rows }, game) {
    if (rows.length > 0) advance(game, rows.length);
  },
});
