import { render } from 'preact';
import { keepForOffline } from './app/offline.ts';
import { watchKeys } from './input/keyboard.ts';
import { StudioPage } from './pages/studio/page.tsx';
import { guardDoubleClicks } from './ui/double-click.ts';
import { awaitGamepad } from './ui/gamepad/lazy.ts';

async function keepStudio(): Promise<void> {
  await keepForOffline();
  const { serviceWorker } = navigator;
  const ask = async (): Promise<void> => (await serviceWorker.ready).active?.postMessage('studio');
  // The worker that is there now may be an older release's.
  serviceWorker.addEventListener('controllerchange', ask);
  await ask();
}

guardDoubleClicks();
watchKeys();
void awaitGamepad();
render(<StudioPage />, document.body);
// A browser may forbid service workers, and the studio works without one.
keepStudio().catch(() => {});
