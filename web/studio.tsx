import { render } from 'preact';
import { StudioPage } from './studio/page.tsx';

render(<StudioPage />, document.body);
