import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf, go, type Query } from '../../ui/address.ts';
import { useOffers } from '../../ui/picker/offers.ts';
import { VariantPicker } from '../../ui/picker/picker.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { Shortcuts } from './shortcuts.tsx';
import { Yours } from './yours.tsx';

/** Each change is a step of the history, so that Back undoes it. All that is typed into one field is one step. */
function useChanges(variant: string | undefined): (next: string, field?: string) => void {
  const typingIn = useRef<string>();
  useEffect(() => {
    const onBack = ({ isTrusted }: Event): void => {
      if (!isTrusted) return;
      typingIn.current = undefined;
      // A field keeps what was typed for as long as it has the focus.
      document.querySelector<HTMLElement>('.field :focus')?.blur();
    };
    addEventListener('popstate', onBack);
    return () => removeEventListener('popstate', onBack);
  }, []);
  return (next, field) => {
    if (next === variant) return;
    // Not with `go`, which would scroll to the top.
    if (field === undefined || field !== typingIn.current) history.pushState(null, '');
    typingIn.current = field;
    go(addressOf({ screen: 'lobby', v: next }), 'replace');
  };
}

export function Lobby({ query }: { query: Query }): JSX.Element {
  const offering = useOffers(query.v);
  const { value: offers, problem } = offering;
  const { site } = useAccount();
  const onChange = useChanges(query.v || offers?.firstGame);
  if (problem && !offers) return <ProblemPage title="The games cannot be listed" message={problem} />;
  if (!offers) return <main class="waiting">Heating the forge…</main>;
  const variant = query.v || offers.firstGame;
  return (
    <main class="lobby">
      <div class="opening">
        <div>
          <h1>
            Falling blocks, <em>forged your way.</em>
          </h1>
          {site?.welcome && (
            <p class="welcome" dir="auto">
              {site.welcome}
            </p>
          )}
        </div>
        {site && <Shortcuts site={site} />}
      </div>
      <Yours />
      <VariantPicker {...{ offering, offers, variant, onChange }}>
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
