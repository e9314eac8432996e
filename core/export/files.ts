// The files of an export. The command and the studio both make them here.
import { strToU8 } from 'fflate';
import type { AssetFiles } from '../assets.ts';
import { CARGO_ID, packCargo } from './cargo.ts';
import type { ExportedGame } from './game.ts';

export const PAGE = 'index.html';
export const OFFLINE_WORKER = 'minosmith-offline.js';
/** Near the top of each file that an export writes, which is how a later one knows what it may replace. */
const MARK = 'Made by minosmith export';

/** The parts that are the same for every game. The build writes them to `dist/web/export.json`. */
interface Kit {
  script: string;
  styles: string;
  worker: string;
  offlineWorker: string;
  /** An SVG. */
  icon: string;
  licences: string;
}

export interface Parts {
  kit: Kit;
  sandbox: Uint8Array;
  game: ExportedGame;
  assets: AssetFiles;
}

/** The browser itself keeps the page from asking anything of any other place. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'unsafe-inline'",
  "worker-src 'self' blob:",
  'img-src data: blob:',
  'media-src blob:',
  "base-uri 'none'",
].join('; ');

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** One file that holds everything, so that no cache can ever mix two versions of a game. */
export function pageOf({ kit, sandbox, game, assets }: Parts, offlineWorker = ''): Uint8Array {
  return strToU8(`<!doctype html>
<!-- ${MARK} -->
<html lang="en" data-game="${escaped(game.id)}" data-named="${escaped(game.named.join(' '))}" data-offline="${offlineWorker}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="description" content="${escaped(game.description)}">
<title>${escaped(game.title)}</title>
<link rel="icon" href="data:image/svg+xml,${escaped(encodeURIComponent(kit.icon))}">
<style>${kit.styles}</style>
</head>
<body>
<main class="waiting">Heating the forge…<noscript> This game needs JavaScript.</noscript></main>
<script type="application/octet-stream" id="${CARGO_ID}">${packCargo({ game, worker: strToU8(kit.worker), sandbox, assets })}</script>
<script type="module">${kit.script}</script>
<!--
${kit.licences}
-->
</body>
</html>
`);
}

/** The page, and the service worker that keeps it for offline. By name. */
export function siteOf(parts: Parts): Record<string, Uint8Array> {
  return {
    [PAGE]: pageOf(parts, OFFLINE_WORKER),
    [OFFLINE_WORKER]: strToU8(`// ${MARK}\n${parts.kit.offlineWorker}`),
  };
}

function headOf(file: Uint8Array): string {
  return new TextDecoder().decode(file.subarray(0, 20_000));
}

export function isExported(file: Uint8Array): boolean {
  return headOf(file).slice(0, 100).includes(MARK);
}

/** The id of the game in an exported page, if `game` is another version of it: one that only adds or drops plugins. */
export function earlierId(page: Uint8Array, { named }: ExportedGame): string | undefined {
  const [, id, ids] = /data-game="([\w.-]+)" data-named="([^"]*)"/.exec(headOf(page)) ?? [];
  const before = ids?.split(' ') ?? [];
  return before.every((each) => named.includes(each)) || named.every((each) => before.includes(each)) ? id : undefined;
}
