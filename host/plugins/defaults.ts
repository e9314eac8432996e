import { DEFAULT_GAME } from '../../core/api/browse.ts';
import type { AuditSettings } from '../../core/audit/audit.ts';

/** The game that a plugin is tried on unless it brings one. */
export const DEFAULT_BASE: string = DEFAULT_GAME;

export const AUDIT_DEFAULTS: AuditSettings = { base: DEFAULT_BASE, now: () => performance.now() };

/** The folders in host/templates. The first is the default. */
export const TEMPLATES = ['pieces', 'rotation', 'scoring', 'mode'] as const;
export type Template = (typeof TEMPLATES)[number];
