import type { PinnedStack } from '../../../core/match/protocol.ts';
import { unpin } from '../../../core/match/stacks.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { loadPlugin } from '../../game/server.ts';

export async function loadPinned(pinned: PinnedStack): Promise<Stack> {
  return unpin(pinned, await Promise.all(pinned.plugins.map(({ hash }) => loadPlugin(hash))));
}
