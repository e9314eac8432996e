import type { HeavinessReply } from '../../core/api/scores.ts';
import { ask, LONG_PATIENCE } from '../game/api.ts';
import { useLoaded } from './loading.ts';

/** Undefined until the server has measured it, and for a variant that it cannot measure. */
export function useHeaviness(variant: string | undefined): HeavinessReply | undefined {
  const { value } = useLoaded(async () => {
    if (variant === undefined) return undefined;
    const path = `api/heaviness?variant=${encodeURIComponent(variant)}`;
    return { variant, reply: await ask<HeavinessReply>('GET', path, undefined, LONG_PATIENCE) };
  }, [variant]);
  return value?.variant === variant ? value?.reply : undefined;
}

/** Empty if there is no room of it that the server would refuse. */
export function describeSeats(seats: number, most: number): string {
  if (seats >= most) return '';
  return seats < 2
    ? 'It is too heavy for a room on this server.'
    : `This server can referee up to ${seats} players of it.`;
}
