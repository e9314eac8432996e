// One seat of a match on one screen: its name, its board, its menus and its keys.
import type { JSX, RefObject } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { Buttons } from '../../input/buttons.ts';
import { connectDevices } from '../../input/devices.ts';
import { type Control, isPadCode, isShown } from '../../input/keymap.ts';
import { knownLabels, labelOfCode } from '../../input/labels.ts';
import { TouchButtons } from '../../input/touch.tsx';
import { useSettings } from '../../settings/store.ts';
import { useChangesOf } from '../game-hooks.ts';
import { MenuLayer } from '../screen/menu-layer.tsx';
import { Stage, type StageProps } from '../screen/stage.tsx';
import type { MatchClient } from './client.ts';
import { halfOf, isAlone, nameOf, type Player } from './players.ts';
import type { SeatClient } from './seat-client.ts';
import { keymapOf, wiringOf } from './seat-input.ts';

function Hints({ controls, onPad }: { controls: readonly Control[]; onPad: boolean }): JSX.Element {
  const isListed = (code: string): boolean => (onPad ? code.startsWith('Pad') : !isPadCode(code));
  return (
    <ul class="keys" aria-label="Keys">
      {controls.map(({ action, label, codes }) => (
        <li key={action}>
          {codes.filter(isListed).map((code) => (
            <kbd key={code}>{labelOfCode(code).replace(/^Pad /, '')}</kbd>
          ))}{' '}
          {label}
        </li>
      ))}
    </ul>
  );
}

function deviceOf(players: readonly Player[], seat: number): string {
  const [player, half] = [players[seat], halfOf(players, seat)];
  if (player.kind === 'pad') return `Gamepad ${player.number}`;
  return half ? `Keyboard, ${half} half` : '';
}

function Wins({ wins, of }: { wins: number; of: number }): JSX.Element | null {
  if (of < 2) return null;
  return (
    <span class="rounds-won" role="img" aria-label={`${wins} of ${of} rounds won`}>
      {Array.from({ length: of }, (_, round) => (
        <i key={round} data-won={round < wins || undefined} />
      ))}
    </span>
  );
}

interface Props {
  match: MatchClient;
  client: SeatClient;
  /** The whole match's element. */
  root: RefObject<HTMLElement>;
  scoped: boolean;
}

export function Seat({ match, client, root, scoped }: Props): JSX.Element {
  const { players, firstTo } = match.rules;
  const { seat, view } = client;
  const { kind } = players[seat];
  const { bindings, touch } = useSettings();
  useChangesOf(client, () => {
    const { rules, actions, result, stats } = client.view ?? {};
    return [
      rules?.fallsTowards,
      rules?.hold,
      rules?.halfTurns,
      rules?.hardDrop,
      actions,
      result,
      stats?.team,
      knownLabels(),
    ];
  });
  const buttons = useMemo(() => new Buttons((action, down, moment) => client.key(action, down, moment)), [client]);
  useEffect(() => {
    if (kind === 'bot' || !root.current) return;
    return connectDevices({ client, root: root.current, scoped, ...wiringOf(players, seat, buttons) });
  }, [buttons, scoped]);

  const controls = view ? keymapOf(players, seat)(bindings, view).filter(({ action }) => isShown(action, view)) : [];
  const name = nameOf(players, seat);
  const team = view?.stats.team;
  const alone = isAlone(players, seat);
  return (
    <section
      class="seat"
      aria-label={name}
      data-seat={seat}
      data-player={halfOf(players, seat) ?? kind}
      data-alone={alone || undefined}
      data-outcome={view?.result?.outcome}
      style={{ '--nth-bot': String(players.filter((each, index) => each.kind === 'bot' && index <= seat).length) }}
    >
      <header>
        <h2>{name}</h2>
        {team !== undefined && <span class="badge">Team {team}</span>}
        <Wins wins={match.wins[seat]} of={firstTo} />
        <span class="muted device">{deviceOf(players, seat)}</span>
      </header>
      {view ? (
        <Stage game={client as StageProps['game']} stack={match.stack}>
          <MenuLayer
            game={client}
            expected={match.stack?.entries.some(({ plugin }) => 'choose' in plugin.manifest.hooks)}
            covered={kind === 'bot' || match.phase !== 'running'}
            player={kind === 'bot' ? undefined : { client, buttons, scoped }}
          />
          {view.result && !match.end && (
            <div class="veil">
              <strong class="fate">{view.result.outcome === 'won' ? 'Finished' : 'Out'}</strong>
            </div>
          )}
        </Stage>
      ) : (
        <div class="stage" />
      )}
      <footer>
        {kind !== 'bot' && <Hints controls={controls} onPad={kind === 'pad'} />}
        {view && alone && touch !== 'off' && (
          <TouchButtons buttons={buttons} controls={controls} towards={view.rules.fallsTowards} />
        )}
      </footer>
    </section>
  );
}
