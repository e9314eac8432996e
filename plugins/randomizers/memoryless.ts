import { definePlugin } from 'minosmith/plugin';

// The engine proposes a uniform pick, so taking the role from another randomizer is all there is to do.
export default definePlugin({
  id: 'memoryless',
  name: 'Memoryless',
  description: 'Every piece is equally likely every time, so floods and droughts happen.',
  role: 'randomizer',
});
