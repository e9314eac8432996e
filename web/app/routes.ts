import type { ComponentType } from 'preact';
import { PlayPage } from '../pages/play/page.tsx';
import type { Query } from '../ui/address.ts';
import { withStyles } from '../ui/styles.ts';

export type Screen = ComponentType<{ query: Query }>;

/** By `?screen=`. Any other screen is fetched when it is opened: `async () => (await import('…')).Name`. */
export const SCREENS: Record<string, () => Promise<Screen>> = {
  lobby: async () => (await withStyles('lobby.css', import('../pages/lobby/page.tsx'))).Lobby,
  play: async () => PlayPage,
  challenge: async () => (await import('../pages/play/daily.tsx')).ChallengePage,
  race: async () => (await withStyles('race.css', import('../pages/play/race.tsx'))).RacePage,
  daily: async () => (await withStyles('site.css', import('../pages/daily/page.tsx'))).DailyPage,
  practice: async () => (await withStyles('workspace.css', import('../pages/practice/page.tsx'))).PracticePage,
  replay: async () => (await withStyles('workspace.css', import('../pages/replay/page.tsx'))).ReplayPage,
  dev: async () => (await import('../pages/studio/dev-page.tsx')).DevPage,
  rooms: async () => (await withStyles('rooms.css', import('../pages/rooms/list-page.tsx'))).RoomsPage,
  room: async () => (await withStyles('rooms.css', import('../pages/rooms/room-page.tsx'))).RoomPage,
  match: async () => (await withStyles('rooms.css', import('../pages/rooms/match-page.tsx'))).MatchPage,
  quick: async () => (await withStyles('workspace.css', import('../pages/quick/page.tsx'))).QuickPage,
  ladder: async () => (await withStyles('site.css', import('../pages/quick/ladder-page.tsx'))).LadderPage,
  local: async () =>
    (await withStyles('site.css', withStyles('local.css', import('../pages/local/page.tsx')))).LocalPage,
  account: async () => (await withStyles('site.css', import('../pages/account/page.tsx'))).AccountPage,
  profile: async () =>
    (await withStyles('site.css', withStyles('profile.css', import('../pages/profile/page.tsx')))).ProfilePage,
  admin: async () => (await withStyles('site.css', import('../pages/admin/page.tsx'))).AdminPage,
  mod: async () => (await withStyles('site.css', import('../pages/mods/mod-page.tsx'))).ModPage,
  mods: async () => (await withStyles('site.css', import('../pages/mods/list-page.tsx'))).ModsPage,
  shop: async () => (await withStyles('site.css', import('../pages/shop/page.tsx'))).ShopPage,
  scores: async () => (await withStyles('site.css', import('../pages/scores/page.tsx'))).ScoresPage,
};
