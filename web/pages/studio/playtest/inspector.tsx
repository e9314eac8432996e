// Moves a paused game by hand, back as well as on, and lists its events.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { GameClient } from '../../../game/client.ts';
import { FREQUENT, hasWrites, type TracedEvent } from '../../../game/worker/journal.ts';
import { ACTION_LABELS, controlsOf, isShown } from '../../../input/keymap.ts';
import { useSettings } from '../../../settings/store.ts';
import { useGameChanges } from '../../../ui/game-hooks.ts';
import { type Playtest, usePlaytestValue } from './game.ts';

const LONGEST_SOFT_DROP = 60;
/** In the list of hooks to show. */
const WRITES = '#writes';

async function tap(client: GameClient, action: string): Promise<void> {
  const row = (): number | undefined => client.view?.piece?.cells[0].y;
  const from = row();
  await client.input({ kind: 'key', action, down: true });
  // A soft drop takes time, so it is held until the piece has moved or is found to have landed.
  for (
    let frame = 0;
    action === 'softDrop' && from !== undefined && frame < LONGEST_SOFT_DROP && row() === from;
    frame++
  ) {
    if (client.view?.ghost[0]?.[1] === from) break;
    await client.step();
  }
  await client.input({ kind: 'key', action, down: false });
}

function Slider({ playtest }: { playtest: Playtest }): JSX.Element {
  const { client, frames, sought } = playtest;
  const frame = sought ?? client.view?.frame ?? 0;
  return (
    <div class="slider">
      <span class="frame-count">Frame {client.view?.frame ?? 0}</span>
      <input
        type="range"
        aria-label="Go to a frame"
        min={0}
        max={frames}
        value={frame}
        disabled={frames === 0 || client.phase === 'failed'}
        onPointerDown={() => playtest.pause()}
        onInput={({ currentTarget }) => playtest.seek(currentTarget.valueAsNumber)}
      />
      <span class="muted">of {frames}</span>
    </div>
  );
}

function Controls({ playtest }: { playtest: Playtest }): JSX.Element {
  const { client } = playtest;
  const { view, phase } = client;
  const { bindings } = useSettings();
  useGameChanges(client);
  const disabled = playtest.trouble !== undefined || (phase !== 'paused' && phase !== 'running');
  const button = (label: string, act: () => Promise<void>, key = label): JSX.Element => {
    const onClick = (): void => void playtest.byHand(act);
    return (
      <button type="button" key={key} data-rapid {...{ disabled, onClick }}>
        {label}
      </button>
    );
  };
  const moves = view
    ? controlsOf(bindings, view).filter(
        ({ action }) => !action.startsWith('#') && (isShown(action, view) || !Object.hasOwn(ACTION_LABELS, action)),
      )
    : [];
  return (
    <>
      <Slider playtest={playtest} />
      <div class="row">
        {button('Step a frame', () => client.step())}
        {button('Step a second', () => client.step(60))}
        {button('Empty the board', () => client.input({ kind: 'arrange', position: { board: [] } }))}
        <span class="muted">
          {view && view.frame < playtest.frames
            ? 'A move from here replaces what came after.'
            : 'Click or drag on the board to paint cells.'}
        </span>
      </div>
      <div class="row">
        {view?.menu ? (
          <>
            <span class="muted">Answer “{view.menu.menu}”:</span>
            {view.menu.choices.map(({ id }) => button(id, () => client.choose(id)))}
          </>
        ) : (
          moves.map(({ action, label }) => button(label, () => tap(client, action), action))
        )}
      </div>
    </>
  );
}

function Kicks({ offered, taken }: NonNullable<TracedEvent['kicks']>): JSX.Element {
  const verdict = taken < 0 ? 'No kick fits, so no turn.' : `Took kick ${taken + 1} of ${offered.length}:`;
  return (
    <p class="kicks">
      <b>{verdict}</b>
      {offered.map(([x, y], i) => {
        const Tag = i === taken ? 'mark' : taken < 0 || i < taken ? 's' : 'span';
        return <Tag key={i}>{`[${x}, ${y}]`}</Tag>;
      })}
    </p>
  );
}

function rowOf(event: TracedEvent): JSX.Element {
  return (
    <li data-hook={event.hook}>
      <span class="muted">{event.frame}</span>
      <b>{event.hook}</b>
      <div>
        {event.gist && <p>{event.gist}</p>}
        {event.kicks && <Kicks {...event.kicks} />}
        {event.turns.map(({ plugin, changes, writes }) => (
          <div class="turn" key={plugin}>
            <span class="who">{plugin}</span>
            <div>
              {changes.length + writes.length === 0 && <span class="muted">changed nothing</span>}
              {changes.map(({ field, before, after }) => (
                <p key={field}>
                  {field} <del>{before}</del> {after && '→'} <ins>{after}</ins>
                </p>
              ))}
              {writes.map((write, index) => (
                <p class="write" key={index}>
                  {write.plugin !== plugin && <span class="who">↳ {write.plugin} </span>}
                  {write.text}
                </p>
              ))}
            </div>
          </div>
        ))}
        {event.proposed.length > 0 && (
          <details>
            <summary>as proposed</summary>
            {event.proposed.map(([field, value]) => (
              <p key={field}>
                {field}: {value}
              </p>
            ))}
          </details>
        )}
      </div>
    </li>
  );
}

/** The list changes often, and a row never. */
function EventRow({ event }: { event: TracedEvent }): JSX.Element {
  return useMemo(() => rowOf(event), [event]);
}

export function Inspector({ playtest }: { playtest: Playtest }): JSX.Element {
  const { events } = usePlaytestValue(playtest, () => playtest.notes);
  const [only, setOnly] = useState('');
  const hooks = [...new Set([...events.map(({ hook }) => hook), only])]
    .filter((hook) => hook && hook !== WRITES)
    .sort();
  const shown = events.filter((event) =>
    only === WRITES ? hasWrites(event) : only ? event.hook === only : !FREQUENT.includes(event.hook),
  );
  return (
    <div class="inspector">
      <Controls playtest={playtest} />
      <label class="row">
        <span class="caption">Events, newest first</span>
        <select value={only} onChange={(event) => setOnly(event.currentTarget.value)}>
          <option value="">All but {FREQUENT.join(' and ')}</option>
          <option value={WRITES}>All with writes</option>
          {hooks.map((hook) => (
            <option key={hook}>{hook}</option>
          ))}
        </select>
      </label>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ol class="notes events" aria-label="Events" tabIndex={0}>
        {shown.toReversed().map((event) => (
          <EventRow key={event.id} event={event} />
        ))}
      </ol>
    </div>
  );
}
