import { expect, test } from 'vitest';
import { minosmith } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';

const TEXT = "export default {\n\tid: 'fog',\n\tready() {\n\t\tthrow new Error('Brûlé à 5 €');\n\t},\n};\n";
const CRLF = TEXT.replaceAll('\n', '\r\n');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

test.for<[string, string, string | Uint8Array]>([
  ['a byte-order mark', 'fog.ts', `\ufeff${TEXT}`],
  ['CRLF', 'fog.js', CRLF],
  ['CR', 'fog.js', TEXT.replaceAll('\n', '\r')],
  ['UTF-16 from PowerShell', 'fog.ts', utf16(`\ufeff${CRLF}`)],
  ['big-endian UTF-16', 'fog.ts', utf16(`\ufeff${CRLF}`).swap16()],
  ['Windows-1252', 'fog.ts', Buffer.from(CRLF.replace('€', '\x80'), 'latin1')],
  ['an upper-case extension', 'FOG.TS', TEXT],
  ['spaces, accents and signs in the path', 'Mes idées + c++/la brume (2).js', TEXT],
])('a file with %s gives the same text at the same line', async ([, path, content]) => {
  const { stderr } = await minosmith(['check', path], { cwd: folderWith({ [path]: content }) });
  expect(stderr.split('\n').slice(0, 3)).toEqual([
    `${path.split('/').at(-1)}:4 in plugin "fog", hook "ready", frame 0: Brûlé à 5 €`,
    '  3 |   ready() {',
    "> 4 |     throw new Error('Brûlé à 5 €');",
  ]);
});
