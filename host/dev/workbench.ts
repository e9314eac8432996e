// The plugins under `minosmith dev`: their last good version, and what is wrong with them now.

import type { DevEvent } from '../../core/api/dev.ts';
import { messageOf, PluginFault } from '../../core/errors.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin, Manifest } from '../../core/stack/manifest.ts';
import { resolveEntries, resolveVariant, type Stack } from '../../core/stack/resolve.ts';
import { providersFor } from '../../core/stack/services.ts';
import { parseVariant } from '../../core/stack/variant.ts';
import { sandbox } from '../package.ts';
import type { Catalogue } from '../plugins/catalogue.ts';
import { DEFAULT_BASE } from '../plugins/defaults.ts';
import { readPlugin } from '../plugins/files.ts';
import { withReplacements } from '../plugins/replace.ts';
import { checkLater } from './checker.ts';
import { GivenPlugins } from './given.ts';

export type News = DevEvent | { type: 'warnings'; warnings: string[] };

type Known = ReadonlyMap<string, LoadedPlugin>;

/** `variant`, and after it each of `ids` that it leaves out. With no game among them, the default one goes first. What they need is added. */
function stackFor(ids: string[], known: Known, variant: string | undefined): Stack {
  const named = variant === undefined ? [] : parseVariant(variant).map(({ name }) => name);
  const whole = [...(variant === undefined ? [] : [variant]), ...ids.filter((id) => !named.includes(id))].join('+');
  const manifestsOf = (name: string): Manifest[] =>
    resolveEntries(parseVariant(name), known).map(({ plugin }) => plugin.manifest);
  const game = manifestsOf(whole).some(({ playable }) => playable) ? whole : `${DEFAULT_BASE}+${whole}`;
  const providers = providersFor(
    manifestsOf(game),
    [...known.values()].map(({ manifest }) => manifest),
  );
  return resolveVariant([game, ...providers].join('+'), known);
}

/** A skin is no part of the hash, and yet an edit to it must be shown. */
function looksAndPlaysAlike(a: Stack, b: Stack): boolean {
  return a.hash === b.hash && JSON.stringify(a.skin) === JSON.stringify(b.skin);
}

export class Workbench {
  /** The installed plugins, and the last good version of those that are being written. */
  catalogue: Catalogue;
  private version: Extract<DevEvent, { type: 'version' }> | undefined;
  private error: Extract<DevEvent, { type: 'error' }> | undefined;
  private warnings: News | undefined;
  private stopChecking = (): void => {};
  private readonly listeners = new Set<(event: News) => void>();

  constructor(
    private readonly paths: readonly string[],
    private readonly installed: Catalogue,
    private readonly variant?: string,
  ) {
    this.catalogue = installed;
  }

  /** A plugin's top level runs under the sandbox's budget, so even a runaway soon comes back as an error. */
  reload(touch: (path: string) => void): void {
    try {
      const given = new GivenPlugins();
      for (const path of this.paths) given.add(path, describePlugin(sandbox(), readPlugin(path, touch)));
      const plugins = withReplacements(this.installed.plugins, given.plugins);
      const stack = stackFor([...given.plugins.keys()], plugins, this.variant);
      this.catalogue = { ...this.installed, plugins };
      if (!this.error && this.version && looksAndPlaysAlike(stack, this.version.stack)) return;
      this.error = undefined;
      this.version = { type: 'version', stack };
      this.tell(this.version);
      this.check(stack, [...given.plugins.keys()]);
    } catch (error) {
      const message = messageOf(error);
      if (message === this.error?.message) return;
      this.error = { type: 'error', message, fault: error instanceof PluginFault ? error.fault : null };
      this.tell(this.error);
    }
  }

  /** `listener` first hears how things stand. Returns a function that removes it. */
  subscribe(listener: (event: News) => void): () => void {
    for (const event of [this.version, this.warnings, this.error]) if (event) listener(event);
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private check(stack: Stack, ids: string[]): void {
    this.warnings = undefined;
    this.stopChecking();
    this.stopChecking = checkLater(stack, ids, (warnings) => {
      if (warnings.length === 0) return;
      this.warnings = { type: 'warnings', warnings };
      this.tell(this.warnings);
    });
  }

  private tell(event: News): void {
    for (const listener of this.listeners) listener(event);
  }
}
