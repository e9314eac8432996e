// Tries a plugin out before people do. `minosmith check` and publishing both ask this.

import { slipWarnings } from '../diagnostics/slips.ts';
import type { Saved } from '../engine/state.ts';
import { type Fault, isExpected, PluginFault, Refusal, type Values } from '../errors.ts';
import { isHooked } from '../match/rules.ts';
import { writeReplay } from '../replay/file.ts';
import { replayOf } from '../replay/replay.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { LoadedPlugin } from '../stack/manifest.ts';
import { locate } from '../stack/places.ts';
import type { Stack } from '../stack/resolve.ts';
import { type StatStyles, statStylesOf, tableStyles } from '../stack/stats.ts';
import { finish, type Steps } from '../steps.ts';
import type { Heaviness } from '../timeline/heaviness.ts';
import type { Session } from '../timeline/session.ts';
import { type BaseGame, findBaseGame } from './base-game.ts';
import { type Drawing, drawPieces } from './drawings.ts';
import { type HookCost, Rerunner } from './rerun.ts';
import { type PlayedRound, playRound, ROUND_TRIALS } from './rounds.ts';
import { whyNoStart } from './start.ts';
import { breakingOptions, idleHooks, slipsOf, slowness, unsetRanking, WARNING, warning } from './surprises.ts';
import { Transcript } from './transcript.ts';
import { MINUTE, type PlayedTrial, playTrial, TRIALS, type TrialPlayer } from './trials.ts';

export interface AuditSettings {
  /** The variant to stack a plugin on when it brings no game of its own. */
  base?: string;
  /** A clock in milliseconds. Without one, only the length of the games bounds an audit. */
  now?: () => number;
  /**
   * For playing the games. Rounds take most of it again, and trying the options half. Running the replays takes at
   * most about as long again.
   */
  maxMs?: number;
  /** False where nobody reads the warnings. */
  triesOptions?: boolean;
}

export const AUDITED_STATS = ['frames', 'pieces', 'lines', 'score'];

export interface AuditedGame {
  player: TrialPlayer;
  seed: number;
  frames: number;
  pieces: number;
  lines: number;
  score: number;
  /** The stats in the audit's `statStyles`, if it has any. */
  stats?: Record<string, number>;
  /** null for a game that was stopped before its end. */
  ending: string | null;
}

export interface AuditedRound {
  seats: number;
  seed: number;
  frames: number;
  /** null for a round that a fault or a limit ended. */
  winners: number[] | null;
}

export interface Audit {
  id: string;
  ok: boolean;
  /** The whole message, code frame included. */
  error: string | null;
  code: string | null;
  values: Values;
  fault: Fault | null;
  /** A replay file of the game that went wrong, if one began. */
  replay: Uint8Array | null;
  /** The last lines that the plugins logged in that game. */
  log: string[];
  /** What was played. */
  variant: string | null;
  notes: string[];
  /** What the stack says of the stats in the table of games. */
  statStyles?: StatStyles;
  /** The pieces that the plugin adds or changes, or all of them for a piece set or a rotation system. */
  pieces: Drawing[];
  games: AuditedGame[];
  /** None for a stack without match hooks. */
  rounds: AuditedRound[];
  hooks: HookCost[];
  /** Of the whole stack, in its heaviest game. null if none was played. */
  heaviness: Heaviness | null;
}

const MAX_MS = 8000;
const MOST_WARNINGS = 20;

function addNotes({ notes }: Audit, more: readonly string[]): void {
  for (const note of more.slice(0, MOST_WARNINGS)) if (!notes.includes(note)) notes.push(note);
}

function* examineRounds(
  sandbox: Sandbox,
  stack: Stack,
  rerunner: Rerunner,
  { now, maxMs }: Required<Pick<AuditSettings, 'now' | 'maxMs'>>,
  audit: Audit,
): Steps<void> {
  const refusals: Refusal[] = [];
  for (const trial of ROUND_TRIALS) {
    const [seats, start, transcript] = [trial.botUntil.length, now(), new Transcript()];
    const timeUsed = (): number => (now() - start) / (maxMs * trial.timeShare);
    audit.log = transcript.log;
    let round: PlayedRound;
    try {
      round = yield* playRound(sandbox, stack, trial, timeUsed, transcript);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The rules may be meant for another number of players.
      refusals.push(error);
      audit.notes.push(`No round of ${seats} was played. ${error.message}`);
      continue;
    }
    const { record, frames, fault, faulty, cutShort } = round;
    audit.rounds.push({ seats, seed: trial.seed, frames, winners: record.verdict?.winners ?? null });
    addNotes(audit, transcript.warnings);
    if (faulty) audit.replay = writeReplay(replayOf(faulty));
    if (fault) throw new PluginFault(fault);
    if (record.problem) throw new Refusal('match-stopped', {}, `A round of ${seats} was stopped. ${record.problem}`);
    yield* rerunner.confirmRound(round);
    audit.hooks = rerunner.costs();
    if (cutShort) addNotes(audit, ['Some rounds were cut short, as they ran slowly.']);
  }
  audit.log = [];
  // Rules for five or more may refuse every round here, but no room could start with all on one team.
  if (audit.rounds.length === 0 && refusals.every(({ code }) => code === 'one-team')) throw refusals[0];
}

/** One that hears of rivals may be waiting for them, so it is only warned, unless it has run out of pieces. */
function* needStart(sandbox: Sandbox, stack: Stack, plugin: LoadedPlugin, played: Session[]): Steps<string[]> {
  const { id, hooks } = plugin.manifest;
  const reason = yield* whyNoStart(sandbox, stack, played);
  if (!reason) return [];
  const place = hooks.deal ?? hooks.ready ?? hooks.setup ?? undefined;
  if (('receive' in hooks || isHooked(stack)) && played.some(({ result }) => result?.reason !== 'noPieces'))
    return [warning(plugin, place, `it was played with no rival. ${reason}`)];
  const where = locate(plugin.source, place);
  throw new PluginFault({ kind: 'error', code: 'never-starts', values: {}, reason, plugin: id, ...where });
}

function* examine(
  sandbox: Sandbox,
  { stack, inherited, note }: BaseGame,
  plugin: LoadedPlugin,
  { now = () => 0, maxMs = MAX_MS, triesOptions = true }: AuditSettings,
  audit: Audit,
): Steps<void> {
  audit.variant = stack.variant;
  Object.assign(audit, tableStyles(AUDITED_STATS, statStylesOf(stack)));
  if (note) audit.notes.push(note);
  addNotes(audit, slipsOf(plugin));
  const rerunner = new Rerunner(sandbox, stack);
  const shapesAll = plugin.manifest.role === 'pieces' || plugin.manifest.role === 'rotation';
  const played: Session[] = [];
  const hurried: AuditedGame[] = [];
  // Each game starts from what the one before saved, as a player's would.
  let saved: Saved = {};
  for (const trial of TRIALS) {
    const deadline = now() + maxMs * trial.timeShare;
    const { session, transcript, cutShort, heaviness }: PlayedTrial = yield* playTrial(
      sandbox,
      stack,
      trial,
      () => now() > deadline,
      saved,
    );
    saved = session.state.saved;
    addNotes(audit, transcript.warnings);
    const replay = replayOf(session);
    const { stats, result } = replay.claim;
    const { pieces, lines, score } = stats;
    const ending = result && `${result.outcome} (${result.reason})`;
    const styled = Object.entries(stats).filter(([name]) => Object.hasOwn(audit.statStyles ?? {}, name));
    audit.games.push({
      player: trial.player,
      seed: trial.seed,
      frames: replay.frames,
      pieces,
      lines,
      score,
      ...(styled.length > 0 && { stats: Object.fromEntries(styled) }),
      ending,
    });
    if (trial === TRIALS[0]) audit.pieces = drawPieces(session.state.kinds.all, shapesAll ? [] : inherited);
    played.push(session);
    if (cutShort) hurried.push(...audit.games.slice(-1));
    const { opening = 0, play = 0 } = audit.heaviness ?? {};
    audit.heaviness = { opening: Math.max(opening, heaviness.opening), play: Math.max(play, heaviness.play) };

    audit.replay = writeReplay(replay);
    audit.log = transcript.log;
    try {
      yield* rerunner.confirm(audit.replay);
    } finally {
      audit.hooks = rerunner.costs();
    }
    if (result?.fault) throw new PluginFault(result.fault);
    audit.replay = null;
    audit.log = [];
  }
  const hurriedBot = hurried.find(({ player }) => player === 'bot');
  if (hurried.length > 0) audit.notes.push(slowness(audit.hooks, hurriedBot?.pieces));
  const canTell = hurried.length === 0 || played.some(({ frame }) => frame >= MINUTE / 2);
  const waiting = canTell ? yield* needStart(sandbox, stack, plugin, played) : [];
  addNotes(audit, waiting);
  if (isHooked(stack)) yield* examineRounds(sandbox, stack, rerunner, { now, maxMs }, audit);
  addNotes(
    audit,
    unsetRanking(
      plugin,
      stack,
      played.map(({ game }) => game.stats),
    ),
  );
  addNotes(audit, idleHooks(plugin, audit.hooks));
  const start = now();
  const timeUsed = (): number => (now() - start) / (maxMs / 2);
  if (triesOptions) addNotes(audit, yield* breakingOptions(sandbox, stack, plugin, timeUsed, waiting.length === 0));
}

/** `plugin` shadows a plugin in `catalogue` that has its id. Whatever is the plugin's fault is returned, not thrown. */
export function* auditInSteps(
  sandbox: Sandbox,
  catalogue: ReadonlyMap<string, LoadedPlugin>,
  plugin: LoadedPlugin,
  settings: AuditSettings = {},
): Steps<Audit> {
  const audit = blankAudit(plugin.manifest.id);
  try {
    yield* examine(sandbox, yield* findBaseGame(sandbox, catalogue, plugin, settings.base), plugin, settings, audit);
    return audit;
  } catch (error) {
    return failAudit(audit, error);
  }
}

/** What `check` would fail or warn these plugins of, in a stack that their author is playing. Slips are seen without playing, and are left out. */
export function* warningsFor(
  sandbox: Sandbox,
  stack: Stack,
  ids: readonly string[],
  now: () => number,
): Steps<string[]> {
  const warnings = new Set<string>();
  for (const { plugin } of stack.entries.filter((entry) => ids.includes(entry.plugin.manifest.id))) {
    const audit = blankAudit(plugin.manifest.id);
    try {
      yield* examine(sandbox, { stack, inherited: [] }, plugin, { now }, audit);
    } catch (error) {
      warnings.add(`It would fail its check. ${failAudit(audit, error).error?.split('\n')[0]}`);
    }
    for (const note of audit.notes) if (note.startsWith(WARNING)) warnings.add(note.slice(WARNING.length));
    for (const slip of slipWarnings(plugin)) warnings.delete(slip);
  }
  return [...warnings];
}

export function auditPlugin(...given: Parameters<typeof auditInSteps>): Audit {
  return finish(auditInSteps(...given));
}

export function blankAudit(id: string): Audit {
  const nothingWrong = { ok: true, error: null, code: null, values: {}, fault: null, replay: null, log: [] };
  return {
    id,
    ...nothingWrong,
    variant: null,
    notes: [],
    pieces: [],
    games: [],
    rounds: [],
    hooks: [],
    heaviness: null,
  };
}

/** An error that is neither a fault nor a refusal is ours, and is thrown again. */
export function failAudit(audit: Audit, error: unknown): Audit {
  if (!isExpected(error)) throw error;
  const fault = error instanceof PluginFault ? error.fault : null;
  return { ...audit, ok: false, error: error.message, code: error.code, values: error.values, fault };
}
