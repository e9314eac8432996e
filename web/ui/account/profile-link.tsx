import type { JSX } from 'preact';
import type { Player } from '../../../core/api/site.ts';
import { addressOf } from '../address.ts';
import { Name } from '../parts.tsx';
import { useAccount } from './account.ts';

interface Props {
  player: Player | null;
  /** What stands for one who has no name. */
  unnamed?: string;
  target?: string;
}

/** A name that leads to the player's profile, if they have one. */
export function ProfileLink({ player, unnamed, target }: Props): JSX.Element {
  const { site } = useAccount();
  if (!site?.profiles || !player?.name) return <Name player={player} unnamed={unnamed} />;
  return (
    <a class="profile-link" href={addressOf({ screen: 'profile', player: player.id })} target={target}>
      <Name player={player} />
    </a>
  );
}
