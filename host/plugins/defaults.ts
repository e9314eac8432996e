import { DEFAULT_GAME } from '../../core/api/browse.ts';

/** The game that a plugin is tried on unless it brings one. */
export const DEFAULT_BASE: string = DEFAULT_GAME;

/** The folders in host/templates. The first is the default. */
export const TEMPLATES = ['pieces', 'rotation', 'scoring', 'mode', 'match', 'skin'] as const;
export type Template = (typeof TEMPLATES)[number];

/** What quick play offers, unless the host names other variants. */
export const DEFAULT_QUEUE = 'guideline+versus';

/** The mixes that the lobby invites a player to try. */
export const DEFAULT_MIXES: readonly string[] = [
  'sand+pentominoes',
  'nes+big',
  'dig+cascade+bombs',
  'pairs+rising-floor',
];
