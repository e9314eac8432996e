// The stages of the journey, easiest first.
import type { Events, Game, PieceDefinition, Rules } from 'minosmith/plugin';

type Count = (event: Events['score'], game: Game) => number;

export interface Stage {
  name: string;
  goal: string;
  /** The stage is cleared when what `count` gives for each lock adds up to `target`. */
  count: Count;
  target: number;
  size: [width: number, height: number];
  /** The ids that are dealt. */
  pieces: string[];
  /** They come once, in that order. */
  inOrder?: boolean;
  /** '#' is rock and '*' a gem. */
  picture?: string[];
  rules?: Partial<Rules>;
  /** A row of garbage rises after every so many pieces. */
  floodEvery?: number;
}

export const ROCK = { color: '#8a8f9c' };
export const GEM = { color: '#3ec6c0', glyph: '◆', tag: 'gem' };

export const TETROMINOES = [...'IOTSZJL'];
export const EXTRA_PIECES: PieceDefinition[] = [
  { id: 'Twig', shape: ['##'], color: '#c99a62' },
  { id: 'Stick', shape: ['###'], color: '#4fb8e8' },
  { id: 'Corner', shape: ['#.', '##'], color: '#f2a65a' },
  { id: 'Log', shape: ['#####'], color: '#3ec6c0' },
  { id: 'Boulder', shape: ['##.', '###'], color: '#f2c14e' },
  { id: 'Slab', shape: ['.##', '###'], color: '#8f9ff5' },
  { id: 'Cup', shape: ['#.#', '###'], color: '#f5a3c0' },
  { id: 'Hook', shape: ['...#', '####'], color: '#f08c3a' },
];

const lines: Count = ({ rows }) => rows.length;
const gems: Count = ({ removed }) => removed.filter(({ tag }) => tag === GEM.tag).length;
const pieces: Count = ({ piece }) => (piece ? 1 : 0);
const doubles: Count = ({ rows }) => Number(rows.length >= 2);
const quads: Count = ({ rows }) => Number(rows.length >= 4);
const spins: Count = ({ rows, spin }) => Number(rows.length > 0 && spin !== 'none');
const emptyBoards: Count = ({ boardEmpty }) => Number(boardEmpty);

// biome-ignore format: pictures
export const STAGES: Stage[] = [
  { name: 'Meadow', goal: 'Clear 4 lines', count: lines, target: 4,
    size: [8, 14], pieces: [...'IOJL'] },
  { name: 'Brook', goal: 'Clear 8 lines', count: lines, target: 8,
    size: [5, 12], pieces: ['Twig', 'Stick', 'Corner'] },
  { name: 'Quarry', goal: 'Dig out 3 gems', count: gems, target: 3,
    size: [8, 16], pieces: [...'IOTJL'], picture: [
      '##*#..##',
      '####..*#',
      '#*###.##',
    ] },
  { name: 'Pond', goal: 'Empty the board with 3 pieces', count: emptyBoards, target: 1,
    size: [6, 10], pieces: [...'OLJ'], inOrder: true, picture: [
      '#....#',
      '#....#',
      '#....#',
    ] },
  { name: 'Canyon', goal: 'Clear four lines at once with 4 pieces', count: quads, target: 1,
    size: [7, 12], pieces: [...'IJLI'], inOrder: true, picture: [
      '######.',
      '######.',
    ] },
  { name: 'Marsh', goal: 'Place 30 pieces as the floor rises', count: pieces, target: 30,
    size: [9, 16], pieces: TETROMINOES, floodEvery: 5, rules: { gravity: 1 / 30 } },
  { name: 'Keyhole', goal: 'Clear a line with a T-spin', count: spins, target: 1,
    size: [7, 10], pieces: [...'TTT'], inOrder: true, picture: [
      '###....',
      '##...##',
      '###.###',
    ] },
  { name: 'Forest', goal: 'Clear 8 lines', count: lines, target: 8,
    size: [11, 20], pieces: ['Log', 'Boulder', 'Slab', 'Cup', 'Hook', 'Twig'] },
  { name: 'Rapids', goal: 'Clear two or more lines at once, 4 times', count: doubles, target: 4,
    size: [6, 18], pieces: [...'IOJL', 'Corner'], rules: { gravity: 1 / 10 } },
  { name: 'Cave', goal: 'Dig out 4 gems as the stack fades', count: gems, target: 4,
    size: [8, 16], pieces: [...TETROMINOES, 'Twig'], rules: { fadeAfter: 900 }, picture: [
      '#*#...##',
      '####.#*#',
      '##*#.###',
      '###..#*#',
    ] },
  { name: 'Mine', goal: 'Dig out 5 gems without a hold', count: gems, target: 5,
    size: [10, 20], pieces: TETROMINOES, rules: { gravity: 1 / 15, hold: false }, picture: [
      '###*##..##',
      '#..####*##',
      '#####.####',
      '*#######.#',
      '##.###*###',
      '####.####*',
    ] },
  { name: 'Summit', goal: 'Clear 20 lines in the storm', count: lines, target: 20,
    size: [10, 18], pieces: TETROMINOES, floodEvery: 8, rules: { gravity: 1 / 4 }, picture: [
      '....##....',
      '...####...',
      '..######..',
    ] },
];
