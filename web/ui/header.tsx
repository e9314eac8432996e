import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { dismissNotice, settingsNotice, useSettings } from '../settings/store.ts';
import { useAccount } from './account/account.ts';
import { HOME } from './address.ts';
import { siteName } from './hooks.ts';
import { useLoaded } from './loading.ts';
import { LazySettingsSync } from './settings/lazy-sync.tsx';
import { withStyles } from './styles.ts';

/** A link at the top of every page. One that `needs` something is hidden on a server without it. */
export interface Place {
  label: string;
  href: string;
  screen: string;
  needs?: 'site' | 'shop';
  /** It is in the menu however wide the screen is. */
  rare?: boolean;
}

const NAVIGATION: Place[] = [
  { label: 'Games', href: './', screen: 'lobby' },
  { label: 'Rooms', href: './?screen=rooms', screen: 'rooms', needs: 'site' },
  { label: 'Scores', href: './?screen=scores', screen: 'scores', needs: 'site' },
  { label: 'Mods', href: './?screen=mods', screen: 'mods', needs: 'site' },
  { label: 'Studio', href: 'studio', screen: 'studio', rare: true },
  { label: 'Replays', href: './?replay', screen: 'replay', rare: true },
  { label: 'Shop', href: './?screen=shop', screen: 'shop', needs: 'shop', rare: true },
];

function LazySettings({ onClose }: { onClose(): void }): JSX.Element | null {
  const { value, problem } = useLoaded(() => withStyles('settings.css', import('./settings/dialog.tsx')), []);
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

interface HeaderProps {
  /** The name of the screen that is open. */
  screen: string;
  places?: Place[];
  brand?: { name: string; icon: string };
}

/** Each link is both in the bar and in the menu, and the styles show one of the two. */
function Links({ screen, places = NAVIGATION }: HeaderProps): JSX.Element {
  const current = (name: string): 'page' | undefined => (name === screen ? 'page' : undefined);
  const [unfolded, setUnfolded] = useState(false);
  const { site, player } = useAccount();
  const offered = { site: site !== null, shop: site?.shop };
  useEffect(() => {
    if (!unfolded) return;
    const controller = new AbortController();
    const options = { signal: controller.signal };
    addEventListener('click', ({ target }) => (target as Element).closest('.top .menu') || setUnfolded(false), options);
    addEventListener('keydown', ({ key }) => key === 'Escape' && setUnfolded(false), options);
    return () => controller.abort();
  }, [unfolded]);
  const links = places
    .filter(({ needs }) => !needs || offered[needs])
    .map(({ label, href, screen: name, rare }) => (
      <a key={href} class={rare ? undefined : 'usual'} href={href} aria-current={current(name)}>
        {label}
      </a>
    ));
  return (
    <>
      {links}
      <button type="button" class="menu" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
        Menu
      </button>
      <div class="places">
        {links}
        {site && (
          <a class="me" href="./?screen=account" aria-current={current('account')}>
            <bdi>{player?.name ?? 'Your name'}</bdi>
          </a>
        )}
      </div>
    </>
  );
}

export function Header({ screen, places, brand = { name: siteName(), icon: 'icon.svg' } }: HeaderProps): JSX.Element {
  const [open, setOpen] = useState(false);
  useSettings();
  const notice = settingsNotice();
  return (
    <>
      <header class="top">
        <a class="brand" href={HOME}>
          <img src={brand.icon} alt="" width="28" height="28" />
          <bdi>{brand.name}</bdi>
        </a>
        <nav aria-label="Site">
          <Links screen={screen} places={places} />
          <button type="button" onClick={() => setOpen(true)}>
            Settings
          </button>
        </nav>
      </header>
      {notice && <Notice text={notice} onClose={dismissNotice} />}
      <LazySettingsSync />
      {open && <LazySettings onClose={() => setOpen(false)} />}
    </>
  );
}
