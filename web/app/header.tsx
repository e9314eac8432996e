import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { dismissNotice, settingsNotice, useSettings } from '../settings/store.ts';
import { useLoaded } from './loading.ts';
import { NAVIGATION } from './routes.ts';

function LazySettings({ onClose }: { onClose(): void }): JSX.Element | null {
  const { value, problem } = useLoaded(() => import('../settings/dialog.tsx'), []);
  if (problem) return <Notice text="The settings could not be fetched. Reload the page." onClose={onClose} />;
  return value ? <value.SettingsDialog onClose={onClose} /> : null;
}

export function Notice({ text, onClose }: { text: string; onClose(): void }): JSX.Element {
  return (
    <div class="notice" role="alert">
      <span>{text}</span>
      <button type="button" onClick={onClose}>
        Dismiss
      </button>
    </div>
  );
}

export function Header(): JSX.Element {
  const [open, setOpen] = useState(false);
  useSettings();
  const notice = settingsNotice();
  return (
    <>
      <header class="top">
        <a class="brand" href="./">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>Minosmith</span>
        </a>
        <nav aria-label="Site">
          {NAVIGATION.map(({ label, href }) => (
            <a key={href} href={href}>
              {label}
            </a>
          ))}
          <button type="button" onClick={() => setOpen(true)}>
            Settings
          </button>
        </nav>
      </header>
      {notice && <Notice text={notice} onClose={dismissNotice} />}
      {open && <LazySettings onClose={() => setOpen(false)} />}
    </>
  );
}
