// The work of `minosmith new`.
import { lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { ASSET_EXTENSION } from '../../core/assets.ts';
import { isExpected, messageOf, Refusal } from '../../core/errors.ts';
import { ROOT } from '../package.ts';
import { shippedCatalogue } from '../plugins/catalogue.ts';
import type { Template } from '../plugins/defaults.ts';

const CLI = 'node node_modules/minosmith/dist/cli.js';
/** A template of several files has this one too, as the studio starts a draft from a single text. */
const FOR_THE_STUDIO = 'studio.ts';

const SANDBOX_TYPES = `// All that the sandbox adds to the language.
declare const console: Record<'log' | 'info' | 'warn' | 'error' | 'debug', (...values: unknown[]) => void>;
`;

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    lib: ['ES2023'],
    types: [],
    module: 'ESNext',
    moduleResolution: 'Bundler',
    allowImportingTsExtensions: true,
    resolveJsonModule: true,
    strict: true,
    noEmit: true,
  },
};

function idFor(name: string): string {
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().slice(0, 60);
  const id = words.match(/[a-z\d]+/g)?.join('-') ?? 'my-plugin';
  // With a shipped plugin's id it would replace that plugin, perhaps one that it stands on.
  return shippedCatalogue().plugins.has(id) ? `my-${id}` : id;
}

function filesFor(template: Template, id: string, name: string): Record<string, string | Buffer> {
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  const title = JSON.stringify(name.slice(0, 100)).slice(1, -1).replaceAll("'", "\\'");
  const folder = join(ROOT, 'host', 'templates', template);
  const fill = (file: string): string | Buffer => {
    const bytes = readFileSync(join(folder, file));
    if (ASSET_EXTENSION.test(file)) return bytes;
    return String(bytes).replace(/my-plugin|My plugin/g, (found) => (found === 'my-plugin' ? id : title));
  };
  const own = readdirSync(folder).filter((file) => file !== FOR_THE_STUDIO);
  return {
    ...Object.fromEntries(own.map((file) => [file, fill(file)])),
    'sandbox.d.ts': SANDBOX_TYPES,
    'tsconfig.json': json(TSCONFIG),
    'package.json': json({
      name: `minosmith-${id}`,
      private: true,
      type: 'module',
      scripts: { dev: `${CLI} dev .`, check: `${CLI} check .`, test: 'node --test' },
      devDependencies: { minosmith: `file:${ROOT}` },
    }),
    '.npmrc': '# npm would otherwise try to rebuild the linked copy of Minosmith.\nignore-scripts=true\n',
    '.gitignore': 'node_modules\n*-fault*.replay\n',
  };
}

/** The links that `npm install` would make, so that nothing has to be installed first. */
function linkToThisCopy(folder: string): void {
  const modules = join(folder, 'node_modules');
  mkdirSync(join(modules, '.bin'), { recursive: true });
  // Windows lets anyone make a junction, but not a link to a file.
  symlinkSync(ROOT, join(modules, 'minosmith'), 'junction');
  if (process.platform !== 'win32') symlinkSync('../minosmith/dist/cli.js', join(modules, '.bin', 'minosmith'));
}

/** `path` must be new, or an empty folder. */
export function scaffold(path: string, template: Template): { id: string } {
  if (path.trim() === '')
    throw new Refusal('wrong-value', { field: 'name' }, 'Give the plugin a name, as in: minosmith new my-pieces');
  const folder = resolve(path);
  const id = idFor(basename(folder));
  const files = filesFor(template, id, basename(folder));
  try {
    const existing = lstatSync(folder, { throwIfNoEntry: false });
    if (existing && !(existing.isDirectory() && readdirSync(folder).length === 0))
      throw new Refusal(
        'duplicate',
        { what: 'file', name: path },
        `${path} already exists, and nothing was changed. Choose another name.`,
      );
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { flag: 'wx' });
    linkToThisCopy(folder);
  } catch (error) {
    throw isExpected(error) ? error : new Refusal('cannot-write', { path }, `Cannot make ${path}: ${messageOf(error)}`);
  }
  return { id };
}
