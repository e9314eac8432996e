import type { ComponentType } from 'preact';
import { Lobby } from '../lobby/lobby.tsx';
import { PlayPage } from '../play/page.tsx';
import type { Query } from './address.ts';

export type Screen = ComponentType<{ query: Query }>;

/** By `?screen=`. Any other screen is fetched when it is opened: `async () => (await import('…')).Name`. */
export const SCREENS: Record<string, () => Promise<Screen>> = {
  lobby: async () => Lobby,
  play: async () => PlayPage,
  practice: async () => (await import('../practice/page.tsx')).PracticePage,
  replay: async () => (await import('../replay/page.tsx')).ReplayPage,
  dev: async () => (await import('../live/dev-page.tsx')).DevPage,
  rooms: async () => (await import('../rooms/list-page.tsx')).RoomsPage,
  room: async () => (await import('../rooms/room-page.tsx')).RoomPage,
  match: async () => (await import('../rooms/match-page.tsx')).MatchPage,
  account: async () => (await import('../site/account-page.tsx')).AccountPage,
  admin: async () => (await import('../site/admin-page.tsx')).AdminPage,
  mod: async () => (await import('../site/mod-page.tsx')).ModPage,
  mods: async () => (await import('../site/mods-page.tsx')).ModsPage,
  shop: async () => (await import('../site/shop-page.tsx')).ShopPage,
  scores: async () => (await import('../site/scores-page.tsx')).ScoresPage,
};

/** The links at the top of every page. One that `needs` something is hidden on a server without it. */
export const NAVIGATION: { label: string; href: string; screen: string; needs?: 'site' | 'shop' }[] = [
  { label: 'Games', href: './', screen: 'lobby' },
  { label: 'Rooms', href: './?screen=rooms', screen: 'rooms', needs: 'site' },
  { label: 'Scores', href: './?screen=scores', screen: 'scores', needs: 'site' },
  { label: 'Replays', href: './?replay', screen: 'replay' },
  { label: 'Mods', href: './?screen=mods', screen: 'mods', needs: 'site' },
  { label: 'Shop', href: './?screen=shop', screen: 'shop', needs: 'shop' },
  { label: 'Studio', href: 'studio', screen: 'studio' },
];

export function screenNameOf(query: Query): string {
  // Two screens have a path of their own, at which the server gives this same page.
  const page = /\/(mod|admin)$/.exec(location.pathname)?.[1];
  if (page) return page;
  if (query.dev !== undefined) return 'dev';
  if (query.replay !== undefined) return 'replay';
  if (query.room) return 'room';
  if (query.match) return 'match';
  return query.screen ?? (query.v ? 'play' : 'lobby');
}
