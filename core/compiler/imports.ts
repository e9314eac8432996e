// Modules run as functions, in which a name that was imported but never exported is merely undefined. This refuses
// it as real modules do.

import { typeNamed } from '../diagnostics/causes.ts';
import { Refusal } from '../errors.ts';
import { suggest } from '../suggest.ts';
import { typesIn } from '../syntax/tokens.ts';
import type { Import } from './outline.ts';

const MOST_SUGGESTED = 1000;

function problemWith(name: string, specifier: string, names: string[], text: string): string {
  const declared = typeNamed(typesIn(text), name);
  if (declared) return `"${specifier}" exports no value named "${name}". ${declared}`;
  if (name === 'default')
    return `"${specifier}" has no default export. Name what you import, in braces: import { ${names[0] ?? '…'} } from …`;
  if (String(names) === 'default')
    return `"${specifier}" has only a default export. Import it without braces: import whole from …`;
  return `"${specifier}" exports nothing named "${name}".${suggest(name, names)}`;
}

/** `exported` and `text` belong to the file that is imported. */
export function checkImport({ specifier, needs }: Import, exported: ReadonlySet<string>, text: string): void {
  const missing = needs.find((name) => !exported.has(name));
  if (missing === undefined) return;
  throw new Refusal(
    'missing-export',
    { specifier },
    problemWith(missing, specifier, [...exported].slice(0, MOST_SUGGESTED), text),
  );
}
