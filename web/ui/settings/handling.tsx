import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { checkHandling, type Handling } from '../../../core/engine/handling.ts';
import { FRAME_MS } from '../../game/clock.ts';
import { loadFirstGame } from '../../game/listings.ts';
import { loadStack } from '../../game/server.ts';
import { DEFAULT_SETTINGS } from '../../settings/format.ts';
import { changeSettings, getSettings, useSettings } from '../../settings/store.ts';
import { randomSeed, useGameClient } from '../game-hooks.ts';
import { useLoaded } from '../loading.ts';
import { OptionField } from '../option-field.tsx';
import { Problem } from '../problem.tsx';
import { GameScreen } from '../screen/screen.tsx';

const TIMES = [
  ['das', 'Delay before repeat (DAS)'],
  ['arr', 'Repeat interval (ARR)'],
  ['dasCut', 'DAS cut'],
  ['dropGuard', 'Hard drop guard'],
] as const;
const HELD_KEYS = [
  ['heldRotation', 'Held turn acts on a new piece'],
  ['heldHold', 'Held hold acts on a new piece'],
  ['heldSoftDrop', 'Held soft drop acts on a new piece'],
] as const;

/** It runs while it has the focus. */
function TryBoard(): JSX.Element | null {
  const { value: client, problem } = useGameClient();
  const stack = useLoaded(async () => loadStack(await loadFirstGame()), []);
  const start = (paused: boolean): void => {
    if (stack.value) void client?.start(stack.value, { seed: randomSeed(), handling: getSettings().handling, paused });
  };
  useEffect(() => start(true), [client, stack.value]);
  const message = problem ?? stack.problem;
  if (message) return <Problem message={message} />;
  if (!client) return null;
  return (
    <div class="try" onFocusIn={() => client.resume()} onFocusOut={() => client.pause()}>
      <p class="muted">Click the board to try them.</p>
      <GameScreen client={client} scoped bare onRestart={() => start(false)} />
    </div>
  );
}

export function HandlingEditor(): JSX.Element {
  const { handling } = useSettings();
  const set = (name: keyof Handling) => (value: unknown) =>
    changeSettings({ handling: checkHandling({ ...handling, [name]: value }) });
  const instant = handling.softDropFactor === 'instant';
  return (
    <div class="handling">
      <div>
        {TIMES.map(([name, label]) => (
          <OptionField
            key={name}
            label={label}
            note={name === 'arr' && handling.arr === 0 ? 'instant' : `${Math.round(handling[name] * FRAME_MS)} ms`}
            option={{ default: 0, min: 0, max: 60 }}
            value={handling[name]}
            onChange={set(name)}
          />
        ))}
        <p class="muted">In frames, 60 a second. Fractions work.</p>
        <OptionField
          label="Instant soft drop"
          option={{ default: false }}
          value={instant}
          onChange={(on) => set('softDropFactor')(on ? 'instant' : DEFAULT_SETTINGS.handling.softDropFactor)}
        />
        {!instant && (
          <OptionField
            label="Soft drop factor"
            note="× gravity"
            option={{ default: 6, min: 1, max: 100 }}
            value={handling.softDropFactor}
            onChange={set('softDropFactor')}
          />
        )}
        {HELD_KEYS.map(([name, label]) => (
          <OptionField
            key={name}
            label={label}
            option={{ default: 'off', choices: ['off', 'waiting', 'always'] }}
            value={handling[name] ?? 'always'}
            onChange={set(name)}
          />
        ))}
        <p class="muted">“Waiting” counts a key that was pressed between two pieces.</p>
      </div>
      <TryBoard />
    </div>
  );
}
