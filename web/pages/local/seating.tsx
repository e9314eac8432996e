// Who sits where, before a match on one screen.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { BOT_LEVELS } from '../../../core/match/bot-levels.ts';
import { pollPads } from '../../input/gamepad.ts';
import { addressOf, go } from '../../ui/address.ts';
import {
  halfOf,
  idOf,
  isAlone,
  isFree,
  labelOfPlayer,
  missingPad,
  PLAYERS,
  type Player,
  padOf,
  SEATS,
} from '../../ui/local-match/players.ts';
import { OptionField } from '../../ui/option-field.tsx';
import { addressOfPlan, MOST_ROUNDS, type Plan } from './plan.ts';

const START_BUTTON = 'Pad9';
const NEW_BOT: Player = { kind: 'bot', level: 2 };

/** Hears each press on any gamepad, and draws the component again when one comes or goes. */
function usePads(onPress: (pad: Player, code: string) => void): void {
  const [, setConnected] = useState('');
  const latest = useRef(onPress);
  latest.current = onPress;
  useEffect(() => {
    const pads = PLAYERS.filter((player) => player.kind === 'pad');
    const polls = pads.map((pad) =>
      pollPads(
        (code, down) => down && latest.current(pad, code),
        () => [padOf(pad.number)],
      ),
    );
    let request = requestAnimationFrame(function poll() {
      request = requestAnimationFrame(poll);
      for (const each of polls) each();
      setConnected(pads.map(({ number }) => padOf(number) !== null).join());
    });
    return () => cancelAnimationFrame(request);
  }, []);
}

/** It takes over from a gamepad that is gone, or else half of a keyboard, a new seat or a bot's. */
function withPad(players: readonly Player[], pad: Player): Player[] {
  const seats = [...players.keys()];
  const seat =
    seats.find((each) => missingPad([players[each]])) ??
    seats.find((each) => halfOf(players, each) === 'right') ??
    (players.length < SEATS.most ? players.length : seats.findLast((each) => players[each].kind === 'bot'));
  return seat === undefined ? [...players] : players.toSpliced(seat, 1, pad);
}

function noteOf(players: readonly Player[], seat: number): string {
  const [player, half] = [players[seat], halfOf(players, seat)];
  if (player.kind === 'bot') return BOT_LEVELS[player.level - 1].description;
  if (player.kind === 'pad') return padOf(player.number) ? 'Connected.' : 'Plug it in, and press one of its buttons.';
  if (half) return half === 'left' ? 'The left half, around W A S D.' : 'The right half, around the arrows.';
  return isAlone(players, seat) ? 'Your usual keys, or the touch screen.' : 'Your usual keys.';
}

interface Props {
  plan: Plan;
  /** As it was chosen, without the attacks. Left out where there is no other game. */
  variant?: string;
  title: string;
  offersAttacks: boolean;
}

export function Seating({ plan, variant, title, offersAttacks }: Props): JSX.Element {
  const { players, firstTo, attacks } = plan;
  const change = (changed: Partial<Plan>): void => go(addressOfPlan({ ...plan, ...changed }), 'replace');
  const [hasRounds, setHasRounds] = useState(true);
  const isReady = hasRounds && missingPad(players) === undefined;
  const start = (): void => void (isReady && go(addressOfPlan(plan, true)));
  usePads((pad, code) => {
    if (document.querySelector('dialog[open]')) return;
    if (isFree(pad, players)) change({ players: withPad(players, pad) });
    else if (code === START_BUTTON) start();
  });
  return (
    <main class="site seating">
      <h1>Play on one screen</h1>
      <section class="panel" aria-label="Rules">
        <div class="heading">
          <h2>{title}</h2>
          {variant && (
            <a class="button" href={addressOf({ screen: 'lobby', v: variant })}>
              Change the game
            </a>
          )}
        </div>
        {offersAttacks && (
          <OptionField
            label="Clears send garbage"
            option={{ default: true }}
            value={attacks}
            onChange={() => change({ attacks: !attacks })}
          />
        )}
        <OptionField
          label="Rounds to win"
          option={{ default: 2, min: 1, max: MOST_ROUNDS, step: 1 }}
          value={firstTo}
          onChange={(value) => change({ firstTo: Number(value) })}
          onValidity={setHasRounds}
        />
      </section>
      <ol class="places-to-sit">
        {players.map((player, seat) => (
          <li class="panel" key={seat} data-seat={seat}>
            <div class="heading">
              <label for={`seat-${seat}`}>Seat {seat + 1}</label>
              {players.length > SEATS.least && (
                <button
                  type="button"
                  aria-label={`Remove seat ${seat + 1}`}
                  onClick={() => change({ players: players.toSpliced(seat, 1) })}
                >
                  ×
                </button>
              )}
            </div>
            <select
              id={`seat-${seat}`}
              value={idOf(player)}
              onChange={({ currentTarget }) =>
                change({ players: players.with(seat, PLAYERS[currentTarget.selectedIndex]) })
              }
            >
              {PLAYERS.map((each) => (
                <option key={idOf(each)} value={idOf(each)} disabled={!isFree(each, players.toSpliced(seat, 1))}>
                  {labelOfPlayer(each)}
                </option>
              ))}
            </select>
            <p class={missingPad([player]) ? 'mistake' : 'muted'}>{noteOf(players, seat)}</p>
          </li>
        ))}
        {players.length < SEATS.most && (
          <li>
            <button type="button" class="empty" onClick={() => change({ players: [...players, NEW_BOT] })}>
              Add a seat
            </button>
          </li>
        )}
      </ol>
      <div class="row">
        <button type="button" class="primary" disabled={!isReady} onClick={start}>
          Start
        </button>
        <p class="muted">On a gamepad, any button takes a seat, and Start begins.</p>
      </div>
    </main>
  );
}
