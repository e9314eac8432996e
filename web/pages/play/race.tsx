// `?screen=race&run=ID`: a game on a stored run's rules and seed, with that run's board beside it.
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { RaceReply } from '../../../core/api/scores.ts';
import { rankValues } from '../../../core/stack/ranking.ts';
import { columnsOf, formatStat, labelOfStat, visibleStats } from '../../../core/stack/stats.ts';
import { BoardPicture } from '../../draw/board.ts';
import { extentOf, rowsToShow } from '../../draw/layout.ts';
import { Painter } from '../../draw/painter.ts';
import { useSize } from '../../draw/size.ts';
import { ask } from '../../game/api.ts';
import type { GameClient } from '../../game/client.ts';
import { useSettings } from '../../settings/store.ts';
import type { Query } from '../../ui/address.ts';
import { fetchFile } from '../../ui/fetch-file.ts';
import { useChangesOf, useEachFrame, useGameClient, usePhaseChanges } from '../../ui/game-hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { Name } from '../../ui/parts.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { boardAddress, boardTitle, dayAddress, replayAddress } from '../../ui/scores/score-format.ts';
import { useSkin } from '../../ui/skin.ts';
import type { Choice } from './choice.ts';
import { Ghost } from './ghost.ts';
import { Play } from './page.tsx';

interface Race extends RaceReply {
  ghost: Ghost;
  choice: Choice;
}

interface Props {
  client: GameClient;
  race: Race;
}

async function openRace(run: string, signal: AbortSignal): Promise<Race> {
  if (!run) throw new Error('This address names no run. Choose one on a leaderboard.');
  const reply = await ask<RaceReply>('GET', `api/races/${encodeURIComponent(run)}`);
  const file = await (await fetchFile(`api/scores/${reply.score.id}/replay`)).arrayBuffer();
  const ghost = await Ghost.open(new Uint8Array(file), signal);
  const { stack, replay } = ghost.opened;
  const { seed, saved } = replay;
  const title = `Race: ${boardTitle(reply.board)}`;
  const from = reply.score.daily ? dayAddress(reply.score.daily) : boardAddress(reply.board.hash);
  const unranked = "You get this run's pieces.";
  return { ...reply, ghost, choice: { stack, title, seed, saved, bot: false, unranked, from } };
}

function Rival({ client, race: { ghost, score, board } }: Props): JSX.Element {
  const { patterns, modPictures } = useSettings();
  const skin = useSkin(ghost.opened.stack);
  const { pieces } = ghost;
  const painter = useMemo(
    () => new Painter({ patterns, modPictures, skin }, pieces),
    [patterns, modPictures, skin, pieces],
  );
  const well = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const figure = useRef<HTMLOutputElement>(null);
  const room = useSize(well);
  const rowsNow = (): number => rowsToShow({ rules: ghost.view.rules, piece: null });
  const [across, down] = extentOf(ghost.view.rules, rowsNow());
  const [ranked] = columnsOf(board.ranking, board.statStyles);
  // Both clocks show the same time, so in a race against the clock it is the lines that tell who leads.
  const [running = ranked] = visibleStats([ranked === 'frames' ? 'lines' : ranked], board.statStyles);
  const textOf = (stat: string, stats: Record<string, number>): string =>
    formatStat(stat, stats[stat] ?? 0, board.statStyles);
  useChangesOf(client, () => [
    ghost.pieces,
    ghost.problem,
    !ghost.view.result,
    ...extentOf(ghost.view.rules, rowsNow()),
  ]);
  useEachFrame(client, () => {
    const picture = new BoardPicture(canvas.current as HTMLCanvasElement, painter, room);
    let shown: unknown;
    return (_, now) => {
      const { view } = ghost;
      void ghost.follow(client.view?.frame ?? 0);
      if (view === shown && !picture.isStale) return;
      shown = view;
      picture.show(view, rowsNow(), now);
      const text = running ? `${labelOfStat(running, board.statStyles)} ${textOf(running, view.stats)}` : '';
      if (figure.current && figure.current.textContent !== text) figure.current.textContent = text;
    };
  }, [painter, room, devicePixelRatio]);
  return (
    <aside class="ghost" aria-label="The run that you race" data-over={ghost.view.result ? '' : undefined}>
      <b>
        <Name player={score.player} />
      </b>
      <div class="ghost-well" ref={well} style={{ aspectRatio: `${across} / ${down}` }}>
        <canvas ref={canvas} role="img" aria-label="Its board" />
      </div>
      <output ref={figure} aria-live="off" />
      {ranked && <small class="muted">To beat: {textOf(ranked, score.stats)}</small>}
      {ghost.problem && <small class="mistake">{ghost.problem}</small>}
    </aside>
  );
}

/** Negative if the player's game ranks above the run. */
function compare({ view }: GameClient, { score, board: { ranking } }: Race): number {
  const counts = (outcome?: string): boolean => !ranking.winnersOnly || outcome === 'won';
  const [mine, theirs] = [counts(view?.result?.outcome), counts(score.result.outcome)];
  if (mine !== theirs) return mine ? -1 : 1;
  const others = rankValues(ranking, score.stats);
  const signs = rankValues(ranking, view?.stats ?? {}).map(
    (value, i) => Number(value > others[i]) - Number(value < others[i]),
  );
  return mine ? (signs.find(Boolean) ?? 0) : 0;
}

function Outcome({ client, race }: Props): JSX.Element | null {
  usePhaseChanges(client);
  const { score, board } = race;
  if (client.view?.result?.fault) return null;
  const [ranked] = columnsOf(board.ranking, board.statStyles);
  const words = ['You beat', 'You tied with', 'You did not beat'][compare(client, race) + 1];
  return (
    <div class="results">
      <p role="status">
        {words} <Name player={score.player} />
        {ranked && <b> ({formatStat(ranked, score.stats[ranked] ?? 0, board.statStyles)})</b>}.
      </p>
      <p class="muted">A race is unranked, as its pieces are known.</p>
      <p class="links">
        <a href={replayAddress(score.id)}>Watch that run</a>
        <a href={race.choice.from}>Full board</a>
      </p>
    </div>
  );
}

function Opened({ run }: { run: string }): JSX.Element {
  const client = useGameClient();
  const race = useLoaded((signal) => openRace(run, signal), []);
  const problem = race.problem ?? client.problem;
  if (problem) return <ProblemPage title="This run cannot be raced" message={problem} />;
  if (!client.value || !race.value) return <main class="waiting">Checking the run…</main>;
  const props = { client: client.value, race: race.value };
  return (
    <Play client={client.value} choice={race.value.choice} beside={<Rival {...props} />}>
      <Outcome {...props} />
    </Play>
  );
}

export function RacePage({ query: { run = '' } }: { query: Query }): JSX.Element {
  return <Opened key={run} run={run} />;
}
