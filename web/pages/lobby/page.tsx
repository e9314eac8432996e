import type { JSX } from 'preact';
import { firstGame } from '../../game/variants.ts';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf, go, type Query } from '../../ui/address.ts';
import { useListings } from '../../ui/picker/listings.ts';
import { VariantPicker } from '../../ui/picker/picker.tsx';
import { ProblemPage } from '../../ui/problem.tsx';

export function Lobby({ query }: { query: Query }): JSX.Element {
  const { value: listings, problem } = useListings();
  const { site } = useAccount();
  if (problem) return <ProblemPage title="The games cannot be listed" message={problem} />;
  if (!listings) return <main class="waiting">Heating the forge…</main>;
  const variant = query.v || firstGame(listings);
  return (
    <main class="lobby">
      <h1>
        Falling blocks, <em>forged your way.</em>
      </h1>
      <VariantPicker
        listings={listings}
        variant={variant}
        onChange={(v) => go(addressOf({ screen: 'lobby', v }), 'replace')}
      >
        {site && (
          <a class="button" href={addressOf({ screen: 'rooms', v: variant })}>
            Play against friends
          </a>
        )}
      </VariantPicker>
    </main>
  );
}
