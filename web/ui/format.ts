import type { Listing } from '../../core/stack/listing.ts';
import { parseVariant } from '../../core/stack/variant.ts';

export function formatNumber(value: number): string {
  return NUMBERS.format(value);
}

const NUMBERS = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });

/** As 1:05.50. */
export function formatFrames(frames: number): string {
  const seconds = (Math.floor(((frames % 3600) * 100) / 60) / 100).toFixed(2);
  return `${Math.floor(frames / 3600)}:${seconds.padStart(5, '0')}`;
}

/** From backToBack to "Back to back". */
export function labelOf(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function titleOf(variant: string, listings: readonly Pick<Listing, 'id' | 'name'>[]): string {
  return parseVariant(variant)
    .map(({ name }) => listings.find(({ id }) => id === name)?.name ?? name)
    .join(' + ');
}
