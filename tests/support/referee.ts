// A round with no room around it.
import { BOT_LEVELS, type Occupant } from '../../core/match/bot-levels.ts';
import { Referee } from '../../core/match/referee.ts';
import { sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';

export const botAt = (level: number): Occupant => ({ level, pace: BOT_LEVELS[level - 1].pace });

export function openRound(variant: string, seed: number, occupants: Occupant[]) {
  const stack = resolveLocal(variant);
  const referee = new Referee({ seed, stack, seats: occupants.map((each) => ({ ...each, stack })) }, () => {});
  Array.from(referee.open(sandbox()));
  /** Stops sooner if the round ends, and then returns its record. */
  function play(seconds: number) {
    for (const end = referee.clock + 60 * seconds; referee.clock < end && !referee.record; ) {
      referee.clock += 2;
      Array.from(referee.advance(referee.clock));
    }
    return referee.record;
  }
  return { referee, play };
}
