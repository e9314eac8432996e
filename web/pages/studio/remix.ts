// A copy of a plugin under an id of its own, which credits the original.
import { parser } from '@lezer/javascript';
import { authorOf } from '../../../core/api/browse.ts';
import type { ModPage } from '../../../core/api/mods.ts';
import { LIMITS } from '../../../core/limits.ts';
import { reveal } from '../../../core/reveal.ts';
import type { Credit } from '../../../core/stack/manifest.ts';
import { hashSource, type PluginSource } from '../../../core/stack/source.ts';
import { ask } from '../../game/api.ts';
import type { Listings } from '../../game/listings.ts';
import { modPath } from '../../ui/mods/mod-parts.tsx';
import type { DraftContent } from './drafts.ts';

type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

export interface Remix {
  id: string;
  name: string;
  remixOf: Credit;
}

const IDS_TO_TRY = 30;
/** The original's author is in the credit, and did not write the remix. */
const REPLACED = ['name', 'author', 'remixOf'];

const quoted = (text: string): string => `'${reveal(JSON.stringify(text).slice(1, -1)).replaceAll("'", "\\'")}'`;

function fieldsOf({ id, name, remixOf }: Remix): string[] {
  const credit = Object.entries(remixOf).map(([key, value]) => `${key}: ${quoted(value)}`);
  return [`id: ${quoted(id)}`, `name: ${quoted(name)}`, `remixOf: { ${credit.join(', ')} }`];
}

/** The object in `export default { … }` or `export default definePlugin({ … })`. */
function definitionIn(text: string): SyntaxNode | null | undefined {
  const { topNode } = parser.configure({ dialect: 'ts' }).parse(text);
  const exported = topNode.getChildren('ExportDeclaration').find((each) => each.getChild('default'));
  const call = exported?.getChild('CallExpression');
  const holder = call && text.startsWith('definePlugin', call.from) ? call.getChild('ArgList') : exported;
  return holder?.getChild('ObjectExpression');
}

/** Undefined unless the definition's fields can all be read from the text. */
function edited(text: string, remix: Remix): string | undefined {
  const properties = definitionIn(text)?.getChildren('Property') ?? [];
  const keys = properties.map(({ firstChild: key }) => (key ? text.slice(key.from, key.to).replace(/['"]/g, '') : ''));
  if (keys.filter((key) => key === 'id').length !== 1 || keys.some((key) => ['...', '['].includes(key)))
    return undefined;
  return properties.reduceRight((rest, { from, to }, index) => {
    const before = rest.slice(0, from);
    const space = before.slice(before.trimEnd().length).replace(/^[^\n]*\n\s*\n/, '\n');
    if (keys[index] === 'id') return before + fieldsOf(remix).join(`,${space || ' '}`) + rest.slice(to);
    if (!REPLACED.includes(keys[index])) return rest;
    const { nextSibling } = properties[index];
    let comma = nextSibling;
    while (comma?.type.isSkipped) comma = comma.nextSibling;
    const end = comma?.name === ',' ? comma.to : to;
    // A line that held nothing else goes too.
    return (/^[ \t]*\n/.test(rest.slice(end)) ? before.replace(/\n[ \t]*$/, '') : before) + rest.slice(end);
  }, text);
}

/** A new first file that takes the original's definition. It is the index, as that is what opens a downloaded folder. */
function wrapped(source: PluginSource, remix: Remix): PluginSource {
  const { [source.entry]: text, ...others } = source.files;
  const freeName = (stem: string, taken: object): string => {
    let name = `${stem}.ts`;
    for (let count = 2; Object.hasOwn(taken, name); count++) name = `${stem}-${count}.ts`;
    return name;
  };
  const wasIndex = /^index\.\w+$/.test(source.entry);
  const original = wasIndex ? freeName('original', others) : source.entry;
  const entry = wasIndex ? source.entry : freeName('index', source.files);
  const from = quoted(`./${original}`);
  const lines = [
    "import { definePlugin } from 'minosmith/plugin';",
    `import original from ${from};`,
    // Its other files may import the index.
    ...(wasIndex && Object.keys(others).length > 0 ? [`export * from ${from};`] : []),
    '',
    'export default definePlugin({',
    ...['...original', ...fieldsOf(remix), 'author: undefined'].map((field) => `  ${field},`),
    '});\n',
  ];
  return { ...source, folder: remix.id, entry, files: { [entry]: lines.join('\n'), [original]: text, ...others } };
}

/** The fields are changed where they stand, unless the definition is worked out in code. */
export function remixed(source: PluginSource, remix: Remix): PluginSource {
  const { entry, files, assets, folder } = source;
  const text = edited(files[entry], remix);
  if (text === undefined) return wrapped(source, remix);
  if (folder || assets || Object.keys(files).length > 1)
    return { ...source, folder: remix.id, files: { ...files, [entry]: text } };
  const renamed = remix.id + entry.slice(entry.lastIndexOf('.'));
  return { entry: renamed, files: { [renamed]: text } };
}

async function freeId(original: string, listings: Listings): Promise<string> {
  const stem = original.replace(/-remix(-\d+)?$/, '').slice(0, 54);
  const ids = Array.from({ length: IDS_TO_TRY }, (_, index) => `${stem}-remix${index > 0 ? `-${index + 1}` : ''}`);
  await listings.fetch(ids);
  return ids.find((id) => id !== original && !listings.get(id)) ?? `${stem}-${Date.now().toString(36)}`;
}

export async function remixOf(id: string, { source, base }: DraftContent, listings: Listings): Promise<DraftContent> {
  const hash = hashSource(source);
  const { listing } = await ask<ModPage>('GET', modPath(id, hash));
  const author = authorOf(listing);
  const remix = {
    id: await freeId(id, listings),
    name: `${listing.name.replace(/ remix$/, '').slice(0, LIMITS.shortText - 6)} remix`,
    remixOf: { id, hash: hash.slice(0, 12), ...(author && { author }) },
  };
  // Only a role takes the original's place in a game that has it.
  return { source: remixed(source, remix), base: listing.role ? base : null };
}
