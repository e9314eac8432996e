// The service worker keeps only the plugins that were fetched. These are what each editor needs offline.
import { withAttacks } from '../../../core/match/attacks.ts';
import { loadStack } from '../../game/server.ts';
import { DESIGNER_GAME } from './designer/designs.ts';
import { LIBRARY } from './maps/write-source.ts';
import type { Installed } from './starts.ts';

export async function preloadPlugins({ games, listings }: Installed): Promise<void> {
  const load = (variant: string) => loadStack(variant, listings);
  const usual = games[0]?.id ?? '';
  await Promise.allSettled([withAttacks(usual, load), load(`${usual}+${LIBRARY}`), load(DESIGNER_GAME)]);
}
