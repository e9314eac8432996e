import type { JSX } from 'preact';
import type { ModPage, ModSummary, ModVersion, VersionState } from '../../../core/api/mods.ts';

const STATES: Readonly<Record<VersionState, string>> = {
  pending: 'Awaits review',
  approved: 'Approved',
  rejected: 'Turned down',
};

export function VersionBadge({ mod, version }: { mod: ModSummary | ModPage; version: ModVersion }): JSX.Element {
  // A page's pins are those of the version that it shows.
  const hasLivePins = !('listing' in mod) || mod.listing.hash === mod.live;
  const lacks = hasLivePins && mod.pins?.some(({ available }) => !available);
  const live = mod.hidden ? 'Hidden' : lacks ? 'Out of the lobby' : 'In the lobby';
  return <span class="badge">{version.hash === mod.live ? live : STATES[version.state]}</span>;
}

export function modPath(id: string, hash?: string): string {
  return `api/mods/${encodeURIComponent(id)}${hash ? `?hash=${encodeURIComponent(hash)}` : ''}`;
}
