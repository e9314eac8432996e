import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

const root = mkdtempSync(join(tmpdir(), 'minosmith-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A new folder holding `files`, removed when the test file ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(root, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The text of a plugin with these fields. Both `top` and `fields` start on line 2. */
export function pluginText(id: string, fields = '', top = ''): string {
  return `import { definePlugin } from 'minosmith/plugin';\n${top} export default definePlugin({ id: '${id}', ${fields}\n});\n`;
}

/** The path of a new plugin, for use in a variant: `guideline+${plugin('slow', 'rules: { gravity: 0 }')}`. */
export function plugin(id: string, fields = '', top = ''): string {
  return join(folderWith({ [`${id}.ts`]: pluginText(id, fields, top) }), `${id}.ts`);
}
