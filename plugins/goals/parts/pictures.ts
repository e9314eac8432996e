// Easiest first. Each can be built in the order of its queue by straight drops, so it needs no hold or kick.

// biome-ignore format: pictures
export const PUZZLES = [
  { name: 'Steps', queue: 'ILJ', picture: [
    '##....',
    '####..',
    '######',
  ] },
  { name: 'Arrow', queue: 'OIZS', picture: [
    '..##..',
    '.####.',
    '######',
    '..##..',
    '..##..',
  ] },
  { name: 'House', queue: 'OLJSZ', picture: [
    '..##..',
    '.####.',
    '######',
    '.####.',
    '.####.',
  ] },
  { name: 'Crown', queue: 'OOTTI', picture: [
    '#..#..#',
    '##.#.##',
    '#######',
    '.#####.',
  ] },
  { name: 'Rocket', queue: 'ZLSJT', picture: [
    '..#..',
    '.###.',
    '.###.',
    '.###.',
    '.###.',
    '#####',
    '#...#',
  ] },
  { name: 'Goblet', queue: 'IOSZJL', picture: [
    '######',
    '######',
    '.####.',
    '..##..',
    '..##..',
    '.####.',
  ] },
  { name: 'Castle', queue: 'JITOLT', picture: [
    '#.##.#',
    '######',
    '######',
    '##..##',
    '##..##',
  ] },
  { name: 'Heart', queue: 'TTZZS', picture: [
    '.##.##.',
    '#######',
    '.#####.',
    '..###..',
    '...#...',
  ] },
  { name: 'Boat', queue: 'LZTZJS', picture: [
    '...#....',
    '...##...',
    '...###..',
    '...####.',
    '########',
    '.######.',
  ] },
  { name: 'Tree', queue: 'JLSTZT', picture: [
    '...##...',
    '..####..',
    '.######.',
    '########',
    '...##...',
    '...##...',
  ] },
];
