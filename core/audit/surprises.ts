// What is no fault, but is not what a plugin's author expects.
import { slipWarnings } from '../diagnostics/slips.ts';
import { isExpected, PluginFault } from '../errors.ts';
import type { Json, Option } from '../plugin-api.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { LoadedPlugin } from '../stack/manifest.ts';
import { findWords, locate, type Place } from '../stack/places.ts';
import { type Stack, stackOf } from '../stack/resolve.ts';
import { printVariant } from '../stack/variant.ts';
import type { Steps } from '../steps.ts';
import { suggest } from '../suggest.ts';
import { percent } from '../timeline/heaviness.ts';
import type { HookCost } from './rerun.ts';
import { whyNoStart } from './start.ts';
import { MINUTE, playTrial } from './trials.ts';

export const WARNING = 'Warning: ';
/** Only a rival or the bot's thinking calls these. */
const SELDOM_CALLED = ['receive', 'hint'];
const OPTION_TRIAL = { player: 'bot', seed: 1, frames: 600 } as const;

export function warning({ source }: LoadedPlugin, place: Place | null | undefined, text: string): string {
  const { file, line } = locate(source, place ?? undefined);
  return `${WARNING}${file}${line ? `:${line}` : ''}: ${text}`;
}

export function slipsOf(plugin: LoadedPlugin): string[] {
  return slipWarnings(plugin).map((text) => WARNING + text);
}

/** `games` are the stats at the end of each. */
export function unsetRanking(plugin: LoadedPlugin, { ranking }: Stack, games: Record<string, number>[]): string[] {
  const { manifest, modules } = plugin;
  if (!manifest.ranking && !manifest.playable) return [];
  const set = new Set(games.flatMap((stats) => Object.keys(stats)));
  // The engine starts the score at 0, whether or not anything pays.
  const isUnpaid = games.some(({ lines }) => lines > 0) && games.every(({ score }) => score === 0);
  return (manifest.ranking ?? ranking).by.flatMap(([stat], index) => {
    if (stat === 'score' ? !isUnpaid || index > 0 : set.has(stat) || !manifest.ranking) return [];
    const advice = (!set.has(stat) && suggest(stat, set)) || ' Set it in game.stats, or rank by another.';
    const text = `the ranking is by "${stat}", which no game ever set, so it tells no runs apart.${advice}`;
    return warning(plugin, findWords(modules, ['ranking']), text);
  });
}

export function idleHooks(plugin: LoadedPlugin, costs: readonly HookCost[]): string[] {
  const { id, hooks, when = {} } = plugin.manifest;
  const why = (hook: string): string => (hook in when ? ` Check the names in when.${hook}, which never held.` : '');
  return costs
    .filter((each) => each.plugin === id && each.calls === 0 && !SELDOM_CALLED.includes(each.hook))
    .map(({ hook }) =>
      warning(plugin, hooks[hook], `hook "${hook}" never fired in any game, so it was not tested.${why(hook)}`),
    );
}

function endsOf(option: Option): readonly Json[] {
  if ('min' in option) return [option.min, option.max];
  if (typeof option.default === 'boolean') return [!option.default];
  return ('choices' in option && option.choices) || [];
}

function* problemWith(
  sandbox: Sandbox,
  stack: Stack,
  isLate: () => boolean,
  mustStart: boolean,
): Steps<string | undefined> {
  try {
    let trial = yield* playTrial(sandbox, stack, OPTION_TRIAL, isLate);
    // A short game may end before a long wait does.
    if (mustStart && !trial.session.result && trial.session.game.stats.pieces === 0)
      trial = yield* playTrial(sandbox, stack, { ...OPTION_TRIAL, frames: MINUTE }, isLate);
    const { session, cutShort } = trial;
    if (session.result?.fault) throw new PluginFault(session.result.fault);
    return cutShort || !mustStart ? undefined : yield* whyNoStart(sandbox, stack, [session]);
  } catch (error) {
    if (isExpected(error)) return error.message.split('\n')[0];
    throw error;
  }
}

/** Plays a short game at each end of each range, and then with each other choice, for as long as there is time. */
export function* breakingOptions(
  sandbox: Sandbox,
  stack: Stack,
  plugin: LoadedPlugin,
  timeUsed: () => number,
  mustStart: boolean,
): Steps<string[]> {
  const { id, options } = plugin.manifest;
  const entry = stack.entries.find((each) => each.plugin.hash === plugin.hash);
  const tries = Object.entries(options)
    .toSorted(([, a], [, b]) => Number('min' in b) - Number('min' in a))
    .flatMap(([name, option]) => endsOf(option).map((value) => ({ name, value })))
    .filter(({ name, value }) => entry && entry.options[name] !== value);
  const warnings: string[] = [];
  for (const [index, { name, value }] of tries.entries()) {
    const start = timeUsed();
    if (start >= 1) return [...warnings, `There was no time to try ${tries.length - index} values of its options.`];
    const entries = stack.entries.map((each) =>
      each === entry ? { ...each, options: { ...each.options, [name]: value } } : each,
    );
    const isLate = (): boolean => timeUsed() > start + (1 - start) / Math.min(4, tries.length - index);
    const problem = yield* problemWith(sandbox, stackOf(stack.variant, entries, stack.rulesVersion), isLate, mustStart);
    const given = printVariant([{ name: id, options: { [name]: value } }]);
    if (problem)
      warnings.push(
        warning(plugin, findWords(plugin.modules, ['options', name]), `${given} breaks the game. ${problem}`),
      );
  }
  return warnings;
}

/** Why games were cut short. */
export function slowness(costs: readonly HookCost[], botPieces: number | undefined): string {
  const [dearest] = costs.toSorted((a, b) => b.sustained - a.sustained);
  const bot =
    botPieces === undefined ? '' : ` The bot's stopped at ${botPieces} ${botPieces === 1 ? 'piece' : 'pieces'}.`;
  const all = costs.reduce((sum, { sustained }) => sum + sustained, 0);
  const cause = all
    ? ` The dearest hook is "${dearest.hook}" of "${dearest.plugin}", with ${percent(dearest.sustained / all)} of the plugins' work. The bot runs it again for each move that it tries.`
    : '';
  return `Some games were cut short, as they ran slowly.${bot}${cause}`;
}
