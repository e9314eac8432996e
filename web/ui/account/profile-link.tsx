import type { JSX } from 'preact';
import type { Player } from '../../../core/api/site.ts';
import { addressOf } from '../address.ts';
import { Name } from '../parts.tsx';
import { useAccount } from './account.ts';

/** A name that leads to the player's profile, if they have one. */
export function ProfileLink({ player, target }: { player: Player | null; target?: string }): JSX.Element {
  const { site } = useAccount();
  if (!site?.profiles || !player?.name) return <Name player={player} />;
  return (
    <a class="profile-link" href={addressOf({ screen: 'profile', player: player.id })} target={target}>
      <Name player={player} />
    </a>
  );
}
