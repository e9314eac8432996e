// An exported page: the client's own screens, for one game.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { withCode } from '../game/server.ts';
import { LocalMatch } from '../pages/local/page.tsx';
import { ReplayPage } from '../pages/replay/page.tsx';
import { addressOf, followLink, type Query, readQuery } from '../ui/address.ts';
import { Header, Notice, type Place } from '../ui/header.tsx';
import { useLoaded } from '../ui/loading.ts';
import { ProblemPage } from '../ui/problem.tsx';
import { BestsPage } from './bests-table.tsx';
import { cargo } from './cargo.ts';
import { PlayPage } from './play.tsx';

const { game } = cargo;
const PLACES: Place[] = [
  { label: 'Play', href: addressOf({}), screen: 'play' },
  { label: 'One screen', href: addressOf({ screen: 'local' }), screen: 'local' },
  { label: 'Bests', href: addressOf({ screen: 'bests' }), screen: 'bests' },
  { label: 'Replays', href: addressOf({ replay: '' }), screen: 'replay' },
];
const ICON = document.querySelector<HTMLLinkElement>('link[rel=icon]')?.href ?? '';

function canStore(): boolean {
  try {
    localStorage.setItem('minosmith.test', '');
    localStorage.removeItem('minosmith.test');
    return true;
  } catch {
    return false;
  }
}

/** The fragment holds it. A host such as itch.io puts a query of its own on the address. */
function currentQuery(): Query {
  return readQuery(location.hash.slice(1));
}

function Screen({ name, query }: { name: string; query: Query }): JSX.Element {
  const { value, problem } = useLoaded(async () => {
    const { title, stack, withAttacks } = game;
    return {
      plain: { title, stack: await withCode(stack) },
      withAttacks: withAttacks && { title, stack: await withCode(withAttacks) },
    };
  }, []);
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  if (!value) return <main class="waiting">Heating the forge…</main>;
  if (name === 'replay') return <ReplayPage query={query} />;
  if (name === 'local') return <LocalMatch query={query} games={value} />;
  return name === 'bests' ? <BestsPage stack={value.plain.stack} /> : <PlayPage {...value.plain} />;
}

export function App(): JSX.Element {
  const [query, setQuery] = useState(currentQuery);
  const [warns, setWarns] = useState(() => !canStore());
  useEffect(() => {
    addEventListener('popstate', () => setQuery(currentQuery()));
    document.addEventListener('click', followLink);
  }, []);
  const asked = query.replay === undefined ? query.screen : 'replay';
  const name = PLACES.find(({ screen }) => screen === asked)?.screen ?? 'play';
  return (
    <>
      <Header screen={name} places={PLACES} brand={{ name: game.title, icon: ICON }} />
      {warns && (
        <Notice
          text="Nothing can be stored here: progress and bests last until this page is closed."
          onClose={() => setWarns(false)}
        />
      )}
      <Screen name={name} query={query} />
    </>
  );
}
