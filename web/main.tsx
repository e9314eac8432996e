import { render } from 'preact';
import { readQuery } from './app/address.ts';
import { App } from './app/app.tsx';
import { keepForOffline } from './app/offline.ts';

render(<App />, document.body);
// A browser may forbid service workers, and the game plays without one.
if (readQuery(location.search).dev === undefined) keepForOffline().catch(() => {});
