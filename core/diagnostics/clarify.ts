// A fault says what went wrong. With the source at hand, this adds what was probably meant, and finds the very line.
import { DEFAULT_RULES } from '../engine/rules.ts';
import type { Fault } from '../errors.ts';
import type { Manifest } from '../stack/manifest.ts';
import { findWords, locate, type Place } from '../stack/places.ts';
import type { PluginSource } from '../stack/source.ts';
import { nearest } from '../suggest.ts';
import { blank, codeAt, type HookText, hookAt, LONGEST_LINE, typeNamed } from './code.ts';
import { type Slip, slipsIn } from './members.ts';
import { explainSyntax } from './syntax.ts';

type Hint = (found: RegExpExecArray, code: string, text: string) => string | false | undefined;

const MOST_NAMES = 2000;

function didYouMean(word: string, known: Iterable<string>): string | undefined {
  const best = nearest(word, known);
  return best && `Did you mean "${best}"?`;
}

function namesDeclaredIn(text: string): string[] {
  const found = blank(text.slice(0, 100_000)).matchAll(/\b(?:const|let|var|function|class) (\w{1,64})/g);
  return [...found].slice(0, MOST_NAMES).map(([, name]) => name);
}

/** A sentence to add to a reason that matches. `code` is the line at fault, and `text` its whole file. */
const HINTS: [reason: RegExp, hint: Hint][] = [
  [
    /(?:must be one of |a piece in this game \()(.*), not "([^"]*)"\.$/,
    ([, choices, given]) => didYouMean(given, choices.replace(/["()]/g, '').split(', ')),
  ],
  [
    /^ReferenceError: '(\w+)' is not defined$/,
    ([, name], _code, text) =>
      typeNamed(text, name) ?? didYouMean(name, [...namesDeclaredIn(text), 'game', 'event', 'Math', 'console']),
  ],
  [
    /^there is no field named "(\w+)"\./,
    ([, name]) => Object.hasOwn(DEFAULT_RULES, name) && `It is a rule. Write: rules: { ${name}: … }`,
  ],
  [/^there is no field named "(?:hooks|events|on)"/, () => 'Hooks go beside the id, as in: lock(event, game) { … }'],
  [/^cannot import "minosmith"/, () => 'Did you mean "minosmith/plugin"?'],
  [/^cannot import "(minosmith[^"]+)"/, ([, name]) => didYouMean(name, ['minosmith/plugin'])],
  [/^cannot import "(\w[^"]*\.(?:[jt]s|json))", which is a package/, ([, name]) => `Did you mean "./${name}"?`],
  [/^stats\.(\w+) must be .* NaN\.$/, ([, name]) => `A new stat starts undefined: set stats.${name} = 0 in setup.`],
  [
    /^TypeError: '(\w+)' is read-only$/,
    ([, name], code) => code.includes(`rules.${name}`) && `Use game.setRules({ ${name}: … }).`,
  ],
  [
    /^TypeError: '(\w+)' is read-only$/,
    ([, name], code) =>
      code.includes(`.piece.${name}`) && `Assign a whole piece: game.piece = { ...game.piece, ${name}: … }`,
  ],
  [
    /^TypeError: (?:object is not extensible|could not delete property|'\w+' is read-only)$/,
    (_found, code) => /\.queue[.[]/.test(code) && 'Assign a whole queue: game.queue = [...game.queue, { id: … }]',
  ],
  [
    /^TypeError: '(?:color|edgeColor|glyph|tag|group|fixed)' is read-only$/,
    () => 'To change a cell, write a new one: game.board.set(x, y, { ...cell, … })',
  ],
  [/^(?:event\.points|stats\.score|the frames for \w+) must be a whole .* not -?\d+\.\d+\.$/, () => 'Use Math.round.'],
  [
    /^TypeError: cannot read property '(\w+)' of null$/,
    ([, name], code) => code.includes(`piece.${name}`) && 'There is not always a piece: test it for null first.',
  ],
];

function withHint(reason: string, code: string, text: string): string {
  for (const [pattern, hint] of HINTS) {
    const found = pattern.exec(reason);
    const sentence = found && hint(found, code, text);
    if (sentence) return `${reason}${reason.endsWith('.') ? '' : '.'} ${sentence}`;
  }
  return reason;
}

/** An event is checked after its hook has returned, so the fault has only the hook's first line. */
function lineInHook(reason: string, { event, lines }: HookText): number | undefined {
  const field = /^event\.(\w+)/.exec(reason)?.[1];
  const returns = reason.startsWith('a hook returns nothing') ? /\breturn\s+[^\s;]/ : undefined;
  const pattern = field && event ? new RegExp(`\\b${event}\\.${field}\\b`) : returns;
  const matches = lines.filter(([, code]) => pattern?.test(code));
  return matches.length === 1 ? matches[0][0] : undefined;
}

function inHook(fault: Fault, source: PluginSource, manifest: Manifest, hook: string, place: Place): Slip | undefined {
  const start = manifest.hooks[hook];
  const own = start && hookAt(source.files[start.path], start.line, hook);
  const inside = start?.path === place.path && own?.lines.some(([line]) => line === place.line);
  // In a helper or a timer, the usual name is the best guess.
  const lines: HookText['lines'] = [[place.line, codeAt(source.files[place.path], place.line)]];
  const slips = slipsIn(own && inside ? own : { game: 'game', lines }, place.path, hook, manifest);
  const onLine = slips.find((slip) => slip.place.line === place.line);
  if (fault.reason.startsWith('TypeError')) return onLine;
  const slip = /not (?:NaN|undefined)\.$/.test(fault.reason) && (onLine ?? slips[0]);
  if (slip) return { place: slip.place, reason: `${slip.reason} As it is, ${fault.reason}` };
  const line = own && inside && place.line === start.line ? lineInHook(fault.reason, own) : undefined;
  return line ? { place: { path: place.path, line }, reason: fault.reason } : undefined;
}

/** QuickJS drops the code after an assignment to a constant, and names the last line that it dropped. */
function atConstant(reason: string, text: string, { path, line }: Place): Slip | undefined {
  const name = /^TypeError: '(\w+)' is read-only$/.exec(reason)?.[1];
  if (!name || codeAt(text, line).includes(`.${name}`)) return undefined;
  const change = `${name} *(?:\\+\\+|--|(?:[-+*/%|&^?]{0,2}|<<|>>>?)=(?![=>]))|(?:\\+\\+|--)${name}\\b`;
  const pattern = new RegExp(`(?<![\\w$.]|(?:const|let|var) )(?:${change})`);
  const lines = blank(text).split('\n', line);
  const found = lines.findLastIndex((code) => pattern.test(code.slice(0, LONGEST_LINE)));
  if (found < 0) return undefined;
  return { place: { path, line: found + 1 }, reason: `${reason}. To change it, declare it in this file with let.` };
}

/** `manifest` is missing while the plugin is still loading. */
export function clarify(fault: Fault, source: PluginSource, manifest?: Manifest): Fault {
  if (fault.kind !== 'error') return fault;
  if (fault.line === undefined) {
    const isAboutExport = /^(?:there is no default export|id must be)/.test(fault.reason);
    const place = isAboutExport ? (findWords(source, ['export']) ?? findWords(source, ['exports'])) : undefined;
    return place ? { ...fault, ...locate(source, place) } : fault;
  }
  const path = fault.file.slice(source.folder ? source.folder.length + 1 : 0);
  if (!Object.hasOwn(source.files, path)) return fault;
  const text = source.files[path];
  const given = { path, line: fault.line };
  const better = manifest && fault.hook ? inHook(fault, source, manifest, fault.hook, given) : undefined;
  const { place, reason } = better ?? atConstant(fault.reason, text, given) ?? { place: given, reason: fault.reason };
  const code = codeAt(text, place.line);
  // Three backquotes are valid code: an empty string that is then called.
  const isSyntax = reason.startsWith('SyntaxError') || code.startsWith('```');
  return {
    ...fault,
    ...locate(source, place),
    reason: isSyntax ? explainSyntax(reason, code, codeAt(text, place.line - 1)) : withHint(reason, code, text),
  };
}
