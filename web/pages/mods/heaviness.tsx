import type { JSX } from 'preact';
import { ROOM_LIMITS } from '../../../core/match/protocol.ts';
import { describeHeaviness } from '../../../core/timeline/heaviness.ts';
import { describeSeats, useHeaviness } from '../../ui/heaviness.ts';

export function Heaviness({ variant }: { variant: string }): JSX.Element | null {
  const measured = useHeaviness(variant);
  if (!measured) return null;
  return (
    <p class="muted">
      {describeHeaviness(measured)} {!measured.ranked && 'It is too heavy for this server to rank.'}{' '}
      {describeSeats(measured.seats, ROOM_LIMITS.players)}
    </p>
  );
}
