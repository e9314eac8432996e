// Which file an import means.
import { ASSET_EXTENSION } from '../assets.ts';
import { Refusal } from '../errors.ts';
import { nearest } from '../suggest.ts';

export const CODE_EXTENSION = /\.m?[jt]s$/i;
export const API = 'minosmith/plugin';

function suggestSpecifier(specifier: string): string {
  if (specifier === 'minosmith' || (specifier.startsWith('minosmith') && nearest(specifier, [API])))
    return ` Did you mean "${API}"?`;
  return /^\w[\w./-]*\.(?:[jt]s|json|png|webp|ogg|mp3|wav)$/.test(specifier) ? ` Did you mean "./${specifier}"?` : '';
}

/** The paths that `specifier` may mean, likeliest first. */
export function candidatesFor(specifier: string, importer: string): string[] {
  if (!/^\.\.?(\/|$)/.test(specifier) || specifier.includes('\\')) {
    const what = /^([./\\]|[a-z]:[\\/]|file:)/i.test(specifier) ? 'a path outside its own folder' : 'a package';
    throw new Refusal(
      'import-outside',
      { specifier, isPackage: what === 'a package' },
      `cannot import "${specifier}", which is ${what}. A plugin imports only "${API}" and files in its own folder, as "./name".${suggestSpecifier(specifier)}`,
    );
  }
  const names = importer.split('/').slice(0, -1);
  for (const name of specifier.split('/')) {
    if (name === '..' && names.pop() === undefined) {
      throw new Refusal(
        'import-outside',
        { specifier, isPackage: false },
        `cannot import "${specifier}", which is outside the plugin's own folder. Copy the file into it.`,
      );
    }
    if (name !== '..' && name !== '.' && name !== '') names.push(name);
  }
  const path = names.join('/');
  if (CODE_EXTENSION.test(path) || /\.json$/i.test(path)) return [path, path.replace(/js$/, 'ts')];
  const inside = path === '' ? 'index' : `${path}/index`;
  const code = [`${path}.ts`, `${path}.js`, `${path}.mjs`, `${inside}.ts`, `${inside}.js`];
  return [...code, ASSET_EXTENSION.test(path) ? path : `${path}.d.ts`];
}

/** Why no file answers to `specifier`. `files` are the names in the folder that it points into. */
export function explainMissing(specifier: string, files: string[]): string {
  if (/\.(jpe?g|gif|svg|bmp|avif|flac|m4a|aac|opus|midi?)$/i.test(specifier))
    return 'a plugin cannot use that kind of file. A picture is a .png or .webp file, and a sound an .ogg, .mp3 or .wav file.';
  return `there is no such file in the plugin's folder.${suggestFile(specifier, files)}`;
}

function suggestFile(specifier: string, files: string[]): string {
  const cut = specifier.lastIndexOf('/') + 1;
  const typed = specifier.slice(cut);
  const names = files.map((file) => (typed.includes('.') ? file : file.replace(CODE_EXTENSION, '')));
  const best = nearest(typed, names);
  return best && best !== typed ? ` Did you mean "${specifier.slice(0, cut)}${best}"?` : '';
}
