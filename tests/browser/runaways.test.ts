import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { compileSource } from '../../core/compiler/compile.ts';
import { sandbox } from '../../host/package.ts';
import { openPage, siteWith } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { PLAIN_RUNAWAYS, SLY_RUNAWAYS } from '../support/runaways.ts';
import { verdictOf } from './verdict.ts';

const site = siteWith();
const PIECES = `pieces: [{ id: 'dot', shape: ['#'] }],`;
const PLACES = {
  'at the top level': (code) => pluginText('wild', PIECES, `{ ${code} }`),
  'in a hook': (code) => pluginText('wild', `${PIECES} tick(_, game) { if (game.frame === 3) { ${code} } }`),
  'in a timer': (code) => pluginText('wild', `${PIECES} setup(_, game) { game.after(5, () => { ${code} }); }`),
};
const WORKER = `
  import { verdictOf } from './verdict.ts';
  const sandbox = WebAssembly.compileStreaming(fetch('sandbox.wasm'));
  onmessage = async ({ data }) => {
    const module = await sandbox;
    postMessage(data.map((plugin) => { try { return verdictOf(module, plugin); } catch (error) { return String(error); } }));
  };`;

test('a runaway has the same verdict and frame in a Web Worker as in Node', { timeout: 900_000 }, async (context) => {
  const cases = Object.entries({ ...PLAIN_RUNAWAYS, ...SLY_RUNAWAYS }).flatMap(([name, code]) =>
    Object.entries(PLACES).map(([place, make]) => ({ name: `${name} ${place}`, text: make(code) })),
  );
  cases.push({ name: 'a healthy game afterwards', text: pluginText('wild', PIECES) });
  const plugins = cases.map(({ text }) => compileSource({ entry: 'wild.ts', files: { 'wild.ts': text } }));
  const resolveDir = fileURLToPath(new URL('.', import.meta.url));
  const { outputFiles } = await build({ stdin: { contents: WORKER, resolveDir }, bundle: true, write: false });

  const page = await openPage(context);
  await page.route('**/verdict.js', (route) =>
    route.fulfill({ body: outputFiles[0].text, contentType: 'text/javascript' }),
  );
  await page.goto(`${await site()}/?screen=none`);
  await page.evaluate((all) => {
    const worker = new Worker('verdict.js');
    window.verdicts = new Promise((resolve, reject) => {
      Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }).postMessage(all);
    });
  }, plugins);
  const inNode = plugins.map((plugin) => verdictOf(sandbox(), plugin));
  const inChromium = await page.evaluate(() => window.verdicts);

  const named = (verdicts) => Object.fromEntries(verdicts.map((verdict, i) => [cases[i].name, verdict]));
  expect(named(inChromium)).toEqual(named(inNode));
  expect(cases.filter((_, i) => inNode[i] === null).map(({ name }) => name)).toEqual(['a healthy game afterwards']);
});
