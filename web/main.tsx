import { render } from 'preact';
import { App } from './app/app.tsx';
import { keepForOffline } from './app/offline.ts';

render(<App />, document.body);
// A browser may forbid service workers, and the game plays without one.
keepForOffline().catch(() => {});
