// Keeps the game running the draft as it is typed.

import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Fault, messageOf, PluginFault } from '../../../core/errors.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { PluginSource } from '../../../core/stack/source.ts';
import { loadStack } from '../../game/server.ts';
import { WorkerClient } from '../../game/worker-client.ts';
import type { DraftAssets } from './assets/draft-assets.ts';
import { type Built, onBase } from './base.ts';
import { checkLater } from './checking.ts';
import type { Draft } from './drafts.ts';
import type { Playtest } from './playtest/game.ts';
import type { Installed } from './starts.ts';

/** Long enough that a word half typed is seldom reported as a mistake. */
const TYPING_PAUSE_MS = 450;

export interface StudioContext {
  playtest: Playtest;
  sandbox: Sandbox;
  installed: Installed;
  assets: DraftAssets;
}

/** The last version of this draft that compiled. A draft that has just been opened gets a new game. */
export function useBuilding(
  { playtest, sandbox, assets, installed: { listings, games } }: StudioContext,
  { source, base }: Draft,
): Built | undefined {
  const [built, setBuilt] = useState<Built>();
  // A worker of its own, so that compiling never stalls the game.
  const compiler = useMemo(() => new WorkerClient(sandbox), []);
  const progress = useMemo(() => ({ tried: false, playing: false }), []);
  useEffect(() => () => compiler.close(), []);
  useEffect(() => {
    let stale = false;
    let stopChecking = (): void => {};
    const build = async (): Promise<void> => {
      progress.tried = true;
      const [result] = await Promise.all([compiler.call('build', source), assets.prepare(source)]);
      if (stale) return;
      if ('message' in result) return playtest.refuse(result);
      const placed = await onBase(result.plugin, listings, base, games[0]?.id ?? '');
      if (stale) return;
      setBuilt(placed);
      const stack = await loadStack(placed.variant, listings, [placed.plugin]);
      if (stale) return;
      void (progress.playing ? playtest.run(stack) : playtest.restart(stack));
      progress.playing = true;
      stopChecking = checkLater(sandbox, stack, placed.plugin.manifest.id, (warnings) => {
        playtest.checked = warnings;
      });
    };
    const fail = (error: unknown): unknown =>
      stale || playtest.refuse({ message: messageOf(error), fault: error instanceof PluginFault ? error.fault : null });
    const timer = setTimeout(() => build().catch(fail), progress.tried ? TYPING_PAUSE_MS : 0);
    return () => {
      stale = true;
      stopChecking();
      playtest.checked = [];
      clearTimeout(timer);
    };
  }, [source, base]);
  return built;
}

/** The draft's file that a fault points into. Another plugin of the stack may have a file of the same name. */
export function pathOfFault(
  fault: Fault,
  { files, folder }: PluginSource,
  others: readonly string[],
): string | undefined {
  if (fault.hook !== undefined && others.includes(fault.plugin ?? '')) return undefined;
  return Object.keys(files).find((path) => fault.file === (folder ? `${folder}/${path}` : path));
}
