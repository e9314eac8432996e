// The script of an exported page.
import { render } from 'preact';
import { guardDoubleClicks } from '../ui/double-click.ts';
import { App } from './app.tsx';

// A frame that is denied gamepads is told so by an error, each time that it looks.
try {
  navigator.getGamepads?.();
} catch {
  navigator.getGamepads = () => [];
}

document.body.replaceChildren();
guardDoubleClicks();
render(<App />, document.body);

async function keepForOffline(): Promise<void> {
  const { offline } = document.documentElement.dataset;
  if (offline) await navigator.serviceWorker.register(offline);
}
// A page on disk, on plain HTTP or in a sandboxed frame has no service worker, and plays without one.
keepForOffline().catch(() => {});
