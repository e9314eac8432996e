// Published mods.
import type { Listing } from '../stack/listing.ts';
import type { PluginSource } from '../stack/source.ts';
import type { Player } from './site.ts';

/** One entry of `GET /api/plugins`. */
export interface SiteListing extends Listing {
  /** 'host' for the shipped plugins and those in the host's folder. */
  origin: 'host' | 'published';
  /** Who published it. `author` is only what the file says of itself. */
  publisher: Player | null;
}

export type VersionState = 'pending' | 'approved' | 'rejected';

export interface ModVersion {
  /** From 1, in the order of publishing. */
  number: number;
  hash: string;
  state: VersionState;
  at: number;
}

export interface ModSummary {
  id: string;
  name: string;
  description: string;
  publisher: Player | null;
  hidden: boolean;
  /** The hash of the version that the lobby offers. */
  live: string | null;
  /** Newest first. Only its author and the admin see those that are not approved. */
  versions: ModVersion[];
}

export interface ModList {
  mods: ModSummary[];
}

export interface ModPage extends ModSummary {
  /** Of the version that was asked for, or else the live one, or else the newest. */
  listing: SiteListing;
  source: PluginSource;
}

export interface PublishRequest {
  source: PluginSource;
  /** The bytes of each file in `source.assets`, in base64, by hash. */
  assets?: Record<string, string>;
}

export interface PublishReply {
  id: string;
  version: ModVersion;
}
