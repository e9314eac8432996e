import type { JSX } from 'preact';
import { hashText } from '../../../core/stack/source.ts';
import { loadFirstGame } from '../../game/listings.ts';
import { loadStack } from '../../game/server.ts';
import { addressOf, type Query } from '../../ui/address.ts';
import { useLoaded } from '../../ui/loading.ts';
import type { Origin } from '../../ui/practice/client.ts';
import { Practice } from '../../ui/practice/practice.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { mayKeepProgress } from '../../ui/progress/may-keep.ts';
import { idsOf, listProgress, savedOf } from '../../ui/progress/progress.ts';

async function choose({ v, seed, fumen }: Query): Promise<{ origin: Origin; keptAs: string; fumen?: string }> {
  const stack = await loadStack(v || (await loadFirstGame()));
  const saved = mayKeepProgress(stack) ? savedOf(await listProgress(idsOf(stack))) : undefined;
  const keptAs = `practice ${hashText(JSON.stringify([stack.variant, seed, fumen]))}`;
  // The game refuses a seed that is no whole number.
  return { origin: { stack, saved, seed: seed ? Number(seed) : undefined }, keptAs, fumen };
}

export function PracticePage({ query }: { query: Query }): JSX.Element {
  const { value, problem } = useLoaded(() => choose(query), [query.v, query.seed, query.fumen]);
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  if (!value) return <main class="waiting">Heating the forge…</main>;
  return (
    <Practice key={value} {...value} makesMaps>
      <a class="button" href={addressOf({ screen: 'lobby', v: value.origin.stack.variant })}>
        Change
      </a>
    </Practice>
  );
}
