// Runs alike in Node and, bundled, in a Web Worker.
import { PluginFault } from '../../core/errors.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import { stackOf } from '../../core/stack/resolve.ts';
import { Session } from '../../core/timeline/session.ts';

/** The line is no part of a verdict: it is lost where the host's stack runs out before the sandbox's own. */
function withoutPlace({ kind, reason, plugin, hook, frame }) {
  return { kind, reason, plugin, hook, frame };
}

/** The fault that a compiled plugin meets as it loads or in its first frames, or null. */
export function verdictOf(sandbox, compiled) {
  try {
    const plugin = describePlugin(sandbox, compiled);
    const session = new Session(sandbox, stackOf('wild', [{ plugin, options: {} }]), { seed: 1 });
    session.tick(10);
    session.close();
    return session.result ? withoutPlace(session.result.fault) : null;
  } catch (error) {
    if (error instanceof PluginFault) return withoutPlace(error.fault);
    throw error;
  }
}
