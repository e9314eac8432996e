import { render } from 'preact';
import { App } from './app/app.tsx';
import { keepForOffline } from './app/offline.ts';
import { hasServiceWorker, quietEnded } from './game/quiet.ts';
import { lookForUpgrade, noteWhenReloadIsHarmless } from './game/upgrade.ts';
import { watchKeys } from './input/keyboard.ts';
import { forgetShownGame, readQuery } from './ui/address.ts';
import { guardDoubleClicks } from './ui/double-click.ts';
import { awaitGamepad } from './ui/gamepad/lazy.ts';
import { siteName } from './ui/hooks.ts';

guardDoubleClicks();
forgetShownGame();
noteWhenReloadIsHarmless();
watchKeys();
void awaitGamepad();
// The title that the page came with is for this address alone.
document.title = siteName();
render(<App />, document.body);
if (hasServiceWorker()) void quietEnded.then(lookForUpgrade);
// A browser may forbid service workers, and the game plays without one.
if (readQuery(location.search).dev === undefined) keepForOffline().catch(() => {});
