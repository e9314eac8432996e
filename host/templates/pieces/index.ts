import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'my-plugin',
  name: 'My plugin',
  description: 'Five pieces of different sizes.',
  // With this role the pieces replace the game's own. Without it they are dealt alongside.
  role: 'pieces',
  // A picture lists its top row first. The other three orientations come from turning it.
  pieces: [
    { id: 'Dot', shape: ['#'], color: '#f7d774', rotatable: false },
    { id: 'Bar', shape: ['###'], color: '#86d4f0' },
    { id: 'Corner', shape: ['#.', '##'], color: '#9fdc8a' },
    { id: 'Cup', shape: ['#.#', '###'], color: '#f59cc0' },
    { id: 'Slab', shape: ['###', '###'], color: '#c3a1f2', edgeColor: '#7d55c4' },
  ],
});
