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
  /** By id, the hash of each published mod under it, as of when it was published. */
  pins?: Record<string, string>;
  /** It is here as `id@HASH`. The id alone means another version, or none. */
  superseded?: true;
}

export type VersionState = 'pending' | 'approved' | 'rejected';

export interface ModVersion {
  /** From 1, in the order of publishing. */
  number: number;
  hash: string;
  state: VersionState;
  at: number;
}

/** A version that a mod is pinned to. */
export interface Pin {
  id: string;
  hash: string;
  /** 'named' as `id@HASH` in its code, 'direct' by its id alone, or 'indirect' as what those use or name. */
  kind: 'named' | 'direct' | 'indirect';
  /** null for a plugin of the host's. */
  number: number | null;
  /** False while it is hidden, turned down or awaits review. That keeps the mod out of the lobby. */
  available: boolean;
  /** The version on offer, if that is a later one or this one is not available. */
  newer: Pick<ModVersion, 'number' | 'hash'> | null;
}

export interface ModSummary {
  id: string;
  name: string;
  description: string;
  publisher: Player | null;
  hidden: boolean;
  /** Its author is banned, which hides it. */
  banned?: true;
  /** Of the version that a page shows, or the live one, or the newest. It may be left out if it has none. */
  pins?: Pin[];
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
  /** What that version uses or stands on. `hash` is the version that it is pinned to. */
  uses: { id: string; name: string; hash?: string }[];
  /** The first 100 of the plugins on offer that use it or stand on it. */
  usedBy: { id: string; name: string }[];
  /** The plugin that its `remixOf` names, if that is on offer here. `hash` is set for an older version that can be shown. */
  original?: { id: string; name: string; author: string | null; hash?: string };
}

export interface PublishRequest {
  source: PluginSource;
  /** The bytes of each file in `source.assets`, in base64, by hash. */
  assets?: Record<string, string>;
  /** By id, the hashes of the author's mods that await review with it, to be pinned in place of those on offer. */
  pending?: Record<string, string>;
}

export interface PublishReply {
  id: string;
  version: ModVersion;
  /** Left out if it has none. */
  pins?: Pin[];
}
