import type { JSX } from 'preact';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf, go, type Query } from '../../ui/address.ts';
import { useOffers } from '../../ui/picker/offers.ts';
import { VariantPicker } from '../../ui/picker/picker.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { Shortcuts } from './shortcuts.tsx';

export function Lobby({ query }: { query: Query }): JSX.Element {
  const offering = useOffers(query.v);
  const { value: offers, problem } = offering;
  const { site } = useAccount();
  if (problem && !offers) return <ProblemPage title="The games cannot be listed" message={problem} />;
  if (!offers) return <main class="waiting">Heating the forge…</main>;
  const variant = query.v || offers.firstGame;
  return (
    <main class="lobby">
      <h1>
        Falling blocks, <em>forged your way.</em>
      </h1>
      {site?.welcome && (
        <p class="welcome" dir="auto">
          {site.welcome}
        </p>
      )}
      {site && <Shortcuts site={site} />}
      <VariantPicker
        {...{ offering, offers, variant }}
        onChange={(v) => go(addressOf({ screen: 'lobby', v }), 'replace')}
      >
        {site && (
          <a class="button" href={addressOf({ screen: 'rooms', v: variant })}>
            Play against friends
          </a>
        )}
        <a class="button" href={addressOf({ screen: 'local', v: variant })}>
          Play on one screen
        </a>
      </VariantPicker>
    </main>
  );
}
