// What is believed of a player's strength, and how a match changes that.
import { ordinal, rate, rating } from 'openskill';

export interface Skill {
  mu: number;
  sigma: number;
}

export const NEW_SKILL: Skill = rating();

/** Three deviations under the estimate, so that a lucky start tops no ladder. A newcomer has 1000. */
export function pointsOf(skill: Skill): number {
  return ordinal(skill, { alpha: 40, target: 1000 });
}

/** By seat. Where all have won or none has, it is a draw. */
export function skillsAfter(skills: Skill[], winners: number[]): Skill[] {
  const rank = skills.map((_, seat) => (winners.includes(seat) ? 1 : 2));
  // Without the limit, doubt could grow by more than an easy win earns, and the winner would lose points.
  return rate(
    skills.map((skill) => [skill]),
    { rank, limitSigma: true },
  ).flat();
}
