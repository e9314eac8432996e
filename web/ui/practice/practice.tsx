import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { Painter } from '../../draw/painter.ts';
import { openWorker } from '../../game/server.ts';
import { useSettings } from '../../settings/store.ts';
import { useClosing, useGameChanges } from '../game-hooks.ts';
import { MoveOutlines } from '../moves/outlines.tsx';
import { ProblemPage } from '../problem.tsx';
import { GameScreen } from '../screen/screen.tsx';
import { useUnfocusedClicks } from '../unfocused-clicks.ts';
import { type Origin, PracticeClient } from './client.ts';
import { FumenExport, FumenImport } from './fumen.tsx';
import { HintButton } from './hint-button.tsx';
import { MakeMap } from './make-map.tsx';
import { Brushes, GREY, type Paint, useStrokes } from './paint.tsx';
import { QueueEditor } from './queue.tsx';
import { useStackTitle } from './title.ts';
import { useUndoKeys } from './undo-keys.ts';

interface Props {
  /** Read once. */
  origin: Origin;
  /** Read once: the name under which the game outlasts its page. */
  keptAs?: string;
  /** A code to start from. */
  fumen?: string;
  /** Its game is one of this server's, so a position can become a map. */
  makesMaps?: boolean;
  /** The tools start put away, on a large screen too. */
  toolsHidden?: boolean;
  /** The way out, for the toolbar. */
  children?: ComponentChildren;
}

function PracticeScreen({
  client,
  origin,
  fumen,
  makesMaps,
  toolsHidden,
  children,
}: Props & { client: PracticeClient }): JSX.Element {
  useGameChanges(client);
  const { view, phase, pieces, hint } = client;
  const title = useStackTitle('Practice', origin.stack);
  const { patterns, modPictures } = useSettings();
  const painter = useMemo(() => new Painter({ patterns, modPictures }, pieces), [patterns, modPictures, pieces]);
  const root = useRef<HTMLElement>(null);
  const [editing, setEditing] = useState(
    () => !!fumen || (!toolsHidden && matchMedia('(min-width: 800px) and (pointer: fine)').matches),
  );
  const [brush, setBrush] = useState(GREY);
  const [news, setNews] = useState('');

  const attempt = (work: Promise<void>): void => {
    setNews('');
    work.catch((error) => setNews(messageOf(error)));
  };
  const [undo, redo] = (['undo', 'redo'] as const).map((name) => () => attempt(client[name]()));
  const [restart, startOver] = (['restart', 'startOver'] as const).map(
    (name) => () => attempt(client[name]().then(() => setNews('Restarted. Redo brings back the game before.'))),
  );
  const askHint = (): void => attempt(client.askHint());
  const paint: Paint = (points, cell, continued) =>
    attempt(client.edit({ cells: points.map(([x, y]) => ({ x, y, cell })) }, continued));
  const onCell = useStrokes(view, brush, paint);
  const focusGame = (): void => root.current?.querySelector<HTMLElement>('.game')?.focus({ preventScroll: true });
  useUndoKeys(undo, redo, client);
  useUnfocusedClicks();
  useEffect(() => attempt(client.begin()), []);
  useEffect(() => void (phase === 'running' && setNews('')), [phase]);

  const keepMenuOffBoard = (event: Event): void => {
    if (editing && (event.target as Element).closest('.well')) event.preventDefault();
  };
  return (
    <main
      class={`play practice${editing ? '' : ' solo'}`}
      ref={root}
      data-editing={editing || undefined}
      onContextMenu={keepMenuOffBoard}
    >
      <div class="toolbar">
        <h1>{title}</h1>
        <span class="badge">Unranked</span>
        {children}
        <div class="row">
          <button type="button" onClick={restart}>
            Restart
          </button>
          <button type="button" title="Ctrl+Z" data-rapid onClick={undo}>
            Undo
          </button>
          <button type="button" title="Ctrl+Y" data-rapid disabled={!client.canRedo} onClick={redo}>
            Redo
          </button>
          <button
            type="button"
            disabled={phase === 'over' || phase === 'failed'}
            onClick={() => (phase === 'paused' ? client.resume() : client.pause())}
          >
            {phase === 'running' ? 'Pause' : 'Play'}
          </button>
          <HintButton client={client} onAsk={askHint} />
          <button
            type="button"
            aria-pressed={editing}
            onClick={() => {
              if (!editing) client.pause();
              setEditing(!editing);
            }}
          >
            Edit
          </button>
        </div>
      </div>
      <p class="news muted" role="status">
        {news ||
          (client.isThinking && 'The bot is thinking…') ||
          (hint && <bdi class="advice">{hint.words}</bdi>) ||
          (phase === 'paused' &&
            (editing ? 'Paused. Paint on the board, or make a move.' : 'Paused until your next move.'))}
      </p>
      <div class="workspace">
        <GameScreen client={client} bare onRestart={restart} onCell={editing ? onCell : undefined} />
        {view && hint && <MoveOutlines within={root} rules={view.rules} bot={hint.spots} />}
        {view && (
          <div class="tools" hidden={!editing} onFocusIn={() => client.pause()}>
            <section>
              <div class="heading">
                <h2 class="caption">Board</h2>
                <div class="row">
                  <button type="button" onClick={() => attempt(client.edit({ board: [] }))}>
                    Clear board
                  </button>
                  <button type="button" onClick={startOver}>
                    Start over
                  </button>
                </div>
              </div>
              <Brushes {...{ view, painter, brush, paint }} set={pieces} onBrush={setBrush} />
            </section>
            <section hidden={pieces.length === 0}>
              <h2 class="caption">Queue</h2>
              <QueueEditor {...{ client, view, painter }} onDone={focusGame} />
            </section>
            <section>
              <h2 class="caption">Fumen</h2>
              <FumenImport client={client} given={client.isResumed ? undefined : fumen} onDone={focusGame} />
              <FumenExport write={(what) => client.fumen(what)} />
            </section>
            {makesMaps && (
              <section>
                <div class="heading">
                  <h2 class="caption">For others to solve</h2>
                  <MakeMap client={client} />
                </div>
              </section>
            )}
          </div>
        )}
      </div>
    </main>
  );
}

/** An unranked game, with undo and the means to set up any position. */
export function Practice(props: Props): JSX.Element {
  const { value: client, problem } = useClosing(
    async () => new PracticeClient(await openWorker(), await openWorker(), props.origin, props.keptAs),
  );
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  return client ? <PracticeScreen client={client} {...props} /> : <main class="waiting">Heating the forge…</main>;
}
