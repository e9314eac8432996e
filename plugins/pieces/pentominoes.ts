import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'pentominoes',
  name: 'Pentominoes',
  description: 'The eighteen pieces of five cells, mirror images included.',
  role: 'pieces',
  pieces: [
    { id: 'F5', shape: ['#..', '###', '.#.'], color: '#e8806a' },
    { id: 'E5', shape: ['..#', '###', '.#.'], color: '#58b88a' },
    { id: 'L5', shape: ['...#', '####'], color: '#f08c3a' },
    { id: 'J5', shape: ['#...', '####'], color: '#5b8cf0' },
    { id: 'N5', shape: ['##..', '.###'], color: '#d95fb0' },
    { id: 'H5', shape: ['..##', '###.'], color: '#b9cf4a' },
    { id: 'P5', shape: ['##.', '###'], color: '#f2c14e' },
    { id: 'Q5', shape: ['.##', '###'], color: '#8f9ff5' },
    { id: 'Y5', shape: ['..#.', '####'], color: '#c99a62' },
    { id: 'R5', shape: ['.#..', '####'], color: '#62bdf0' },
    { id: 'Z5', shape: ['#..', '###', '..#'], color: '#e8506a' },
    { id: 'S5', shape: ['..#', '###', '#..'], color: '#6fc452' },
    { id: 'I5', shape: ['#####'], color: '#3ec6c0' },
    { id: 'T5', shape: ['.#.', '.#.', '###'], color: '#a879e8' },
    { id: 'U5', shape: ['#.#', '###'], color: '#f5a3c0' },
    { id: 'V5', shape: ['#..', '#..', '###'], color: '#4a94a8' },
    { id: 'W5', shape: ['#..', '##.', '.##'], color: '#9fe3b8' },
    { id: 'X5', shape: ['.#.', '###', '.#.'], color: '#e6dcb8' },
  ],
});
