import type { ComponentType } from 'preact';
import { Lobby } from '../lobby/lobby.tsx';
import { PlayPage } from '../play/page.tsx';
import type { Query } from './address.ts';

export type Screen = ComponentType<{ query: Query }>;

/** By `?screen=`. Any other screen is fetched when it is opened: `async () => (await import('…')).Name`. */
export const SCREENS: Record<string, () => Promise<Screen>> = {
  lobby: async () => Lobby,
  play: async () => PlayPage,
  dev: async () => (await import('../live/dev-page.tsx')).DevPage,
};

/** The links at the top of every page. */
export const NAVIGATION: { label: string; href: string }[] = [
  { label: 'Games', href: './' },
  { label: 'Studio', href: 'studio' },
];

export function screenNameOf(query: Query): string {
  if (query.dev !== undefined) return 'dev';
  return query.screen ?? (query.v ? 'play' : 'lobby');
}
