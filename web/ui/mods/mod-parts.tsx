import type { JSX } from 'preact';
import type { ModSummary, ModVersion, VersionState } from '../../../core/api/mods.ts';

const STATES: Readonly<Record<VersionState, string>> = {
  pending: 'Awaits review',
  approved: 'Approved',
  rejected: 'Turned down',
};

export function VersionBadge({ mod, version }: { mod: ModSummary; version: ModVersion }): JSX.Element {
  const lacks = mod.pins?.some(({ available }) => !available);
  const live = mod.hidden ? 'Hidden' : lacks ? 'Out of the lobby' : 'In the lobby';
  return <span class="badge">{version.hash === mod.live ? live : STATES[version.state]}</span>;
}

export function modPath(id: string, hash?: string): string {
  return `api/mods/${encodeURIComponent(id)}${hash ? `?hash=${encodeURIComponent(hash)}` : ''}`;
}
