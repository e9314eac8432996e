// The script of an exported page.
import { render } from 'preact';
import { watchKeys } from '../input/keyboard.ts';
import { forgetShownGame } from '../ui/address.ts';
import { guardDoubleClicks } from '../ui/double-click.ts';
import { awaitGamepad } from '../ui/gamepad/lazy.ts';
import { App } from './app.tsx';

document.body.replaceChildren();
guardDoubleClicks();
forgetShownGame();
watchKeys();
void awaitGamepad();
render(<App />, document.body);

async function keepForOffline(): Promise<void> {
  const { offline } = document.documentElement.dataset;
  if (offline) await navigator.serviceWorker.register(offline);
}
// A page on disk, on plain HTTP or in a sandboxed frame has no service worker, and plays without one.
keepForOffline().catch(() => {});
