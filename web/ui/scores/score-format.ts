import type { Board } from '../../../core/api/scores.ts';
import { parseVariant } from '../../../core/stack/variant.ts';
import { addressOf } from '../address.ts';
import { labelOf, titleOf } from '../format.ts';

const DIGITS = new Intl.NumberFormat('en', { minimumIntegerDigits: 8, maximumFractionDigits: 2, useGrouping: false });

/** Why a try at a daily challenge does not count. */
export const UNRANKED_TRY = {
  tried: 'Only your first finished try of the day counts.',
  late: "That day's challenge is over.",
};

export function padScore(score: number): string {
  return DIGITS.format(score);
}

export function boardTitle({ variant, plugins }: Board): string {
  return titleOf(variant, plugins);
}

export function boardAddress(hash: string): string {
  return addressOf({ screen: 'scores', board: hash });
}

export function dayAddress(date: string): string {
  return addressOf({ screen: 'daily', date });
}

export function replayAddress(score: string): string {
  return addressOf({ replay: `api/scores/${score}/replay` });
}

export function optionsText({ variant }: Pick<Board, 'variant'>): string {
  return parseVariant(variant)
    .flatMap(({ options }) => Object.entries(options))
    .map(([name, value]) => `${labelOf(name)}: ${Array.isArray(value) ? value.length : String(value).slice(0, 30)}`)
    .join(', ');
}
