import { render } from 'preact';
import { StudioPage } from './pages/studio/page.tsx';

render(<StudioPage />, document.body);
