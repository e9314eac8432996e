// Each level of a room's bots against the one below it. The figures follow from the seeds, whatever the machine.
import { BOT_LEVELS } from '../../core/match/bot-levels.ts';
import { botAt, openRound } from '../support/referee.ts';
import { report } from './measure.ts';

const SEEDS = 10;

/** The bots stay fresh, as they would against a person. */
function duel(seed: number, levels: number[]) {
  const { referee, play } = openRound('guideline+versus', seed, levels.map(botAt));
  Object.assign(referee, { hurryBots() {} });
  return play(Infinity);
}

export default function run() {
  for (let level = BOT_LEVELS.length; level > 1; level--) {
    const levels = [level - 1, level];
    const names = levels.map((each) => BOT_LEVELS[each - 1].name);
    const rounds = Array.from({ length: SEEDS }, (_, index) => duel(index + 1, levels));
    const wins = rounds.filter(({ verdict }) => verdict?.winners.join() === '1').length;
    console.log(`  ${names[1]} beats ${names[0]} in ${wins} of ${SEEDS} rounds`);
    report(
      '  a round',
      rounds.map(({ boards }) => boards[0].frames / 60),
      's',
    );
    for (const [seat, name] of names.entries()) {
      const rate = (stat: string, frames: number) =>
        rounds.map(({ boards }) => (frames * boards[seat].claim.stats[stat]) / boards[seat].frames);
      report(`  ${name}`, rate('pieces', 60), 'pieces a second');
      report(`  ${name}`, rate('attack', 3600), 'attack a minute');
    }
  }
}
