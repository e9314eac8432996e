import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { screenOf } from '../../core/query.ts';
import { followLink, readQuery } from '../ui/address.ts';
import { Header } from '../ui/header.tsx';
import { useLoaded } from '../ui/loading.ts';
import { ProblemPage } from '../ui/problem.tsx';
import { SCREENS } from './routes.ts';

export function App(): JSX.Element {
  const [query, setQuery] = useState(() => readQuery(location.search));
  useEffect(() => {
    addEventListener('popstate', () => setQuery(readQuery(location.search)));
    document.addEventListener('click', followLink);
  }, []);
  const name = screenOf(location.pathname, query);
  const { value, problem } = useLoaded(async () => {
    if (!Object.hasOwn(SCREENS, name)) throw new Error('There is nothing at this address.');
    return { name, Screen: await SCREENS[name]() };
  }, [name]);
  return (
    <>
      <Header screen={name} />
      {problem && <ProblemPage title="This page cannot be shown" message={problem} />}
      {value?.name === name && <value.Screen query={query} />}
    </>
  );
}
