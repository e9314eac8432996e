import { type Board, definePlugin, type Game, type Match } from 'minosmith/plugin';
import { best, numbersOf, refreshSeats, rivalsOf, type Seat } from './parts/seats.ts';

const LABELS = { random: 'Random', attackers: 'Attackers', weakest: 'Weakest', leader: 'Leader' };
type Aim = keyof typeof LABELS;
const AIMS = Object.keys(LABELS) as Aim[];
/** How long someone counts as your attacker, and how many of the latest do. */
const GRUDGE = { frames: 15 * 60, most: 3 };

// On a board.
let aim: Aim;

function isEmptyRow(board: Board, y: number): boolean {
  for (let x = 0; x < board.width; x++) if (board.get(x, y)) return false;
  return true;
}

/** In percent of the board's height. */
function stackHeight({ board, rules }: Game): number {
  let rows = 0;
  while (rows < rules.height && !isEmptyRow(board, rows)) rows++;
  return Math.round((100 * rows) / rules.height);
}

function takeAim(game: Game, next: Aim): void {
  aim = next;
  game.stats.aim = AIMS.indexOf(aim);
  game.show('Aim', LABELS[aim]);
}

// In the match, by seat.
const aims: Aim[] = [];
const grudges: { attacker: number; frame: number }[][] = [];

/** Those whom the aim picks out. It may be nobody. */
function marked(match: Match, seat: number, chosen: Aim, rivals: Seat[]): Seat[] {
  if (chosen === 'weakest') return best(rivals, ({ stats }) => stats.stackHeight ?? 0);
  if (chosen === 'leader') {
    const deadliest = best(rivals, ({ stats }) => stats.knockOuts ?? 0);
    return best(deadliest, ({ stats }) => stats.attack ?? 0);
  }
  if (chosen === 'random') return rivals;
  const recent = (grudges[seat] ?? []).filter(({ frame }) => match.frame - frame <= GRUDGE.frames);
  return rivals.filter((rival) => recent.some(({ attacker }) => attacker === rival.seat));
}

/** An attack goes to all of one's attackers, or else to one rival. */
function targetsOf(match: Match, seat: number, chosen: Aim): number[] {
  const rivals = rivalsOf(match, seat);
  const picked = marked(match, seat, chosen, rivals);
  if (chosen === 'attackers' && picked.length > 0) return numbersOf(picked);
  const pool = picked.length > 0 ? picked : rivals;
  return pool.length > 0 ? [pool[Math.floor(match.random() * pool.length)].seat] : [];
}

export default definePlugin({
  id: 'targeting',
  name: 'Targeting',
  description: 'Each player aims their garbage: at random, at their attackers, at the weakest or at the leader.',
  howTo: 'Change your aim to choose who gets your garbage.',
  category: 'Versus',
  use: ['versus'],
  options: { aim: { label: 'Aim at the start', default: 'random', choices: AIMS } },
  actions: { aim: { label: 'Change aim', key: 'KeyD' } },
  stats: { aim: { hidden: true }, stackHeight: { hidden: true } },
  ready(_event, game) {
    takeAim(game, game.options.aim as Aim);
  },
  input({ action, down }, game) {
    if (action !== 'aim' || !down) return;
    takeAim(game, AIMS[(AIMS.indexOf(aim) + 1) % AIMS.length]);
    game.send(aim, 'match');
  },
  settled(_event, game) {
    game.stats.stackHeight = stackHeight(game);
  },
  match: {
    start(_event, match) {
      // From the boards and not from the option, which a handicap may change.
      for (const { seat, stats } of match.seats) aims[seat] = AIMS[stats.aim];
    },
    route(event, match) {
      const { from, plugin, message } = event;
      if (plugin === 'targeting') aims[from] = message as Aim;
      if (plugin !== 'versus') return;
      event.to = targetsOf(match, from, aims[from]);
      for (const seat of event.to) {
        const others = (grudges[seat] ?? []).filter(({ attacker }) => attacker !== from);
        grudges[seat] = [...others, { attacker: from, frame: match.frame }].slice(-GRUDGE.most);
      }
    },
    ended(_event, match) {
      refreshSeats(match);
    },
  },
});
