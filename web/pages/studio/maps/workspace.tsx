// A map's board, and the tools beside it.
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Card } from '../../../../core/api/catalogue.ts';
import type { View } from '../../../../core/engine/view.ts';
import { Painter } from '../../../draw/painter.ts';
import type { Watcher } from '../../../game/client.ts';
import type { WorkerClient } from '../../../game/worker-client.ts';
import { useSettings } from '../../../settings/store.ts';
import { OptionField } from '../../../ui/option-field.tsx';
import { FumenImport } from '../../../ui/practice/fumen.tsx';
import { Brushes, GREY, type Paint, useStrokes } from '../../../ui/practice/paint.tsx';
import { Stage } from '../../../ui/screen/stage.tsx';
import { type BaseGame, fitted, viewOf } from './game.ts';
import { checkSetting, GOALS, type Goal, MOST_COUNT, type Puzzle, withCells } from './map.ts';
import type { MapList } from './map-list.ts';
import { MapQueue } from './queue.tsx';

/** A stage draws in each animation frame, which a running game would tell it of. */
function watch(watcher: Watcher): () => void {
  let frame = requestAnimationFrame(function draw(now) {
    frame = requestAnimationFrame(draw);
    watcher([], now);
  });
  return () => cancelAnimationFrame(frame);
}

/** With every kind of cell that the game begins with or deals, and those on the map. */
function paletteOf({ view, pieces, colours }: BaseGame, shown: View): View {
  const dealt = colours.map((colour) => ({ ...pieces[0].cells[0], ...colour }));
  return { ...view, styles: { ...[...dealt, ...Object.values(view.styles), ...Object.values(shown.styles)] } };
}

export function GameChoice({
  games,
  maps,
  game,
}: {
  games: readonly Card[];
  maps: MapList;
  game: string;
}): JSX.Element {
  return (
    <div class="field">
      <label for="map-game">Game</label>
      <select
        id="map-game"
        value={game}
        onChange={({ currentTarget }) => maps.edit(() => ({ game: currentTarget.value }))}
      >
        {!games.some(({ id }) => id === game) && <option value={game}>{game.slice(0, 60)}</option>}
        {games.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

function GoalChoice({ puzzle, onChange }: { puzzle: Puzzle; onChange(fields: Partial<Puzzle>): void }): JSX.Element {
  const goal = GOALS[puzzle.goal];
  return (
    <>
      <div class="field">
        <label for="map-goal">To win</label>
        <select
          id="map-goal"
          value={puzzle.goal}
          onChange={(event) => onChange({ goal: event.currentTarget.value as Goal })}
        >
          {Object.entries(GOALS).map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </div>
      {'counts' in goal && (
        <OptionField
          label={goal.counts}
          option={{ default: 1, min: 1, max: MOST_COUNT, step: 1 }}
          value={puzzle.count}
          onChange={(count) => onChange({ count: Number(count) })}
        />
      )}
    </>
  );
}

interface Props {
  maps: MapList;
  puzzle: Puzzle;
  game: BaseGame;
  /** It has `game` open. */
  worker: WorkerClient;
  /** More tools, under these. */
  children: ComponentChildren;
}

export function Workspace({ maps, puzzle, game, worker, children }: Props): JSX.Element {
  const { pieces } = game;
  const { patterns, modPictures } = useSettings();
  const painter = useMemo(() => new Painter({ patterns, modPictures }, pieces), [patterns, modPictures, pieces]);
  const view = useMemo(() => viewOf(fitted(puzzle, game), game), [puzzle, game]);
  const shown = useMemo(() => ({ view, pieces, watch }), [game]);
  shown.view = view;
  const [brush, setBrush] = useState(GREY);
  const onChange = (fields: Partial<Puzzle>): void => maps.edit(() => fields);
  const paint: Paint = (points, cell, continued) =>
    maps.edit(
      (now) => ({
        cells: withCells(
          now,
          points.filter(([, y]) => y < view.rules.height),
          cell,
        ),
      }),
      continued,
    );
  const onCell = useStrokes(view, brush, paint);
  const loadFumen = async (text: string, page: number): Promise<{ pages: number; comment: string }> => {
    const { setting, ...about } = await worker.call('settingOf', text, page);
    const { cells, queue, held } = checkSetting({ ...setting });
    onChange(queue.length > 0 ? { cells, queue, held } : { cells });
    return about;
  };
  return (
    <div class="workspace">
      <section class="game" aria-label="Map" onContextMenu={(event) => event.preventDefault()}>
        <Stage game={shown} stack={game.stack} onCell={onCell} />
      </section>
      <div class="tools">
        <section>
          <div class="heading">
            <h2 class="caption">Board</h2>
            <button type="button" onClick={() => onChange({ cells: [] })}>
              Clear board
            </button>
          </div>
          <Brushes {...{ painter, brush, paint }} view={paletteOf(game, view)} set={pieces} onBrush={setBrush} />
        </section>
        <section hidden={pieces.length === 0}>
          <h2 class="caption">Queue</h2>
          <MapQueue {...{ puzzle, game, painter, onChange }} />
        </section>
        <section>
          <h2 class="caption">Goal</h2>
          <GoalChoice {...{ puzzle, onChange }} />
        </section>
        {children}
        <section>
          <h2 class="caption">From a fumen</h2>
          <FumenImport client={{ loadFumen }} onDone={() => scrollTo(0, 0)} />
        </section>
      </div>
    </div>
  );
}
