// Once a plugin has said which functions are its hooks, most of its facts can go.
import { type Access, type Facts, type FunctionFacts, type Slip, withoutEmpty } from '../stack/facts.ts';
import type { LoadedPlugin, Manifest } from '../stack/manifest.ts';
import type { CompiledPlugin } from '../stack/source.ts';
import { slipOnEvent, slipOnGame, slipOnMatch } from './members.ts';

const MOST_SLIPS = 50;
const MOST_WORDS = 1000;
const MOST_RESULTS = 20;

/** Several functions may begin on one line. */
function hookAt(functions: readonly FunctionFacts[], hook: string, line: number): FunctionFacts | undefined {
  const here = functions.filter(({ head: [first, last] }) => first <= line && line <= last);
  return here.find(({ name }) => name === hook) ?? (here.length === 1 ? here[0] : here.find(({ name }) => !name));
}

function resultsOf(hook: string, { accesses: [onEvent], returns }: FunctionFacts): NonNullable<Facts['results']> {
  const writes = onEvent.filter(({ isWrite }) => isWrite);
  const lines = new Map([['return', new Set(returns)]]);
  for (const { name, line } of writes) lines.set(`event.${name}`, (lines.get(`event.${name}`) ?? new Set()).add(line));
  return [...lines]
    .slice(0, MOST_RESULTS)
    .flatMap(([what, [line, other]]) => (line !== undefined && other === undefined ? [[hook, what, line]] : []));
}

/** A stack, an audit or a command may yet object to these. */
function wordsOf({ id, base, use, pieces, options }: Manifest): Set<string | null> {
  const used = use.flatMap(([name, options]) => [name, ...Object.keys(options)]);
  return new Set([
    'export default',
    'refuse(',
    'use',
    'base',
    'pieces',
    'ranking',
    'options',
    ...Object.keys(options),
    id,
    base,
    ...used,
    ...pieces.map(({ id }) => id),
  ]);
}

function settle(path: string, { functions = [], guesses = [], words = [], ...rest }: Facts, manifest: Manifest): Facts {
  const options = Object.keys(manifest.options);
  const slips: Slip[] = [];
  const results: Facts['results'] = [];
  const seen = new Set<Access>();
  const examine = (accesses: Access[], hook: string | undefined, find: (access: Access) => string | undefined) => {
    for (const access of accesses) {
      const reason = slips.length < MOST_SLIPS && !seen.has(access) && find(access);
      if (reason) slips.push({ line: access.line, span: access.span, reason, hook });
      seen.add(access);
    }
  };
  for (const [hook, place] of Object.entries(manifest.hooks)) {
    const name = hook.replace('match.', '');
    const own = place?.path === path && hookAt(functions, name, place.line);
    if (!own) continue;
    examine(own.accesses[0], hook, (access) => slipOnEvent(access, hook));
    examine(own.accesses[1], hook, (access) => (name === hook ? slipOnGame : slipOnMatch)(access, options));
    results.push(...resultsOf(hook, own));
  }
  examine(guesses, undefined, (access) => slipOnGame(access, options));
  const wanted = wordsOf(manifest);
  const kept = words.filter(([word], i) => wanted.has(word) || word === 'id' || words[i - 1]?.[0] === 'id');
  slips.sort((a, b) => a.line - b.line);
  return withoutEmpty({ ...rest, id: undefined, words: kept.slice(0, MOST_WORDS), slips, results });
}

export function withManifest(plugin: CompiledPlugin, manifest: Manifest): LoadedPlugin {
  const modules = plugin.modules.map(({ facts, ...module }) =>
    facts ? { ...module, facts: settle(module.path, facts, manifest) } : module,
  );
  return { ...plugin, modules, manifest };
}
