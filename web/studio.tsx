import { render } from 'preact';
import { StudioPage } from './pages/studio/page.tsx';
import { guardDoubleClicks } from './ui/double-click.ts';

guardDoubleClicks();
render(<StudioPage />, document.body);
