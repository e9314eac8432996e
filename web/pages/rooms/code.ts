import type { PinnedStack } from '../../../core/match/protocol.ts';
import { unpin } from '../../../core/match/stacks.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { Remote } from '../../game/calls.ts';
import { loadPlugin, loadSandbox } from '../../game/server.ts';
import type { MatchRunner } from '../../game/worker/match.ts';

export async function loadPinned(pinned: PinnedStack): Promise<Stack> {
  return unpin(pinned, await Promise.all(pinned.plugins.map(({ hash }) => loadPlugin(hash))));
}

/** A worker of the caller's own, to close when done. */
export async function openMatchRunner(): Promise<Remote<MatchRunner>> {
  return new Remote('match.worker.js', await loadSandbox());
}
