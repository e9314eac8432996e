// What a day's challenge might be, in the order in which to try.
import { randomInt } from 'node:crypto';
import { hasMatchHooks, type Manifest } from '../../../core/stack/manifest.ts';
import { DAY_MS } from '../../store/periods.ts';

const MIXED = 8;
const UNMIXED = 24;

export interface Candidate {
  variant: string;
  /** The same without its last plugin, which may turn out to change nothing. */
  plain?: string;
}

function shuffled<T>(items: readonly T[]): T[] {
  const left = [...items];
  return items.map(() => left.splice(randomInt(left.length), 1)[0]);
}

/** The host's list takes turns, a day each. */
export function listedCandidates(variants: readonly string[], date: string): Candidate[] {
  const first = (Date.parse(date) / DAY_MS) % variants.length;
  return [...variants.slice(first), ...variants.slice(0, first)].map((variant) => ({ variant }));
}

/** A game with a goal and one more rule, at random. Should none of those do, each goal and each game as it is. */
export function mixedCandidates(manifests: readonly Manifest[]): Candidate[] {
  const solo = manifests.filter((each) => !each.skin && !hasMatchHooks(each));
  const goals = solo.filter(({ role, playable }) => role === 'goal' && playable);
  const games = solo.filter(({ playable, base }) => playable && !base);
  const twists = solo.filter((each) => each.role !== 'goal' && !games.includes(each));
  const pick = (from: Manifest[]): string[] => (from.length > 0 ? [from[randomInt(from.length)].id] : []);
  const mixed = Array.from({ length: MIXED }, (): Candidate => {
    // Two days in three, the goal stands on its own base.
    const plain = [...(randomInt(3) === 0 ? pick(games) : []), ...pick(goals)];
    return { variant: [...plain, ...pick(twists)].join('+'), plain: plain.join('+') };
  });
  const unmixed = [...shuffled(goals), ...shuffled(games)].slice(0, UNMIXED);
  return [...mixed, ...unmixed.map(({ id }) => ({ variant: id }))];
}
