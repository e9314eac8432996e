import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'tetrominoes',
  name: 'Tetrominoes',
  description: 'The seven pieces of four cells.',
  role: 'pieces',
  pieces: [
    { id: 'I', shape: ['####'], color: '#3ec6c0' },
    { id: 'O', shape: ['##', '##'], color: '#f2c14e' },
    { id: 'T', shape: ['.#.', '###'], color: '#a879e8' },
    { id: 'S', shape: ['.##', '##.'], color: '#84c45a' },
    { id: 'Z', shape: ['##.', '.##'], color: '#ec5f7a' },
    { id: 'J', shape: ['#..', '###'], color: '#5b8cf0' },
    { id: 'L', shape: ['..#', '###'], color: '#f08c4a' },
  ],
});
