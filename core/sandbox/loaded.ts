// Sandboxes as they were just after loading a list of plugins. Loading is most of the cost of opening a game, and gives
// the same bytes for every game with those plugins, unless their top level draws a random number or logs.
import type { Sandbox } from './machine.ts';
import type { PluginRunner } from './runner.ts';

type Loaded = ReturnType<PluginRunner['save']>;

const BYTES = { kept: 16 * 2 ** 20, largest: 2 * 2 ** 20 };
/** About what the host's objects take for each character of their JSON. */
const BYTES_A_CHARACTER = 8;

/** The least recently used come first. */
const bySandbox = new WeakMap<Sandbox, Map<string, { loaded: Loaded; bytes: number }>>();

/** `load` loads the plugins into `runner`, and returns whether that would go the same way in any game. */
export function loadOnce(sandbox: Sandbox, key: string, runner: PluginRunner, load: () => boolean): void {
  const kept = bySandbox.get(sandbox) ?? new Map();
  bySandbox.set(sandbox, kept);
  const known = kept.get(key);
  if (known) {
    runner.restore(known.loaded);
    kept.delete(key);
    kept.set(key, known);
  } else if (load()) {
    const size = runner.machine.size + BYTES_A_CHARACTER * JSON.stringify(runner.manifests).length;
    if (size > BYTES.largest) return;
    kept.set(key, { loaded: runner.save(), bytes: size });
    let total = 0;
    for (const [each, { bytes }] of [...kept].reverse()) {
      total += bytes;
      if (total > BYTES.kept) kept.delete(each);
    }
  }
}
