// Copies of games that were still opening, from which later games start. Most of the cost of opening one is loading its
// plugins and setting them up, which gives the same bytes every time until a plugin asks about its own game.
import type { Sandbox } from './machine.ts';
import type { PluginRunner } from './runner.ts';

const BYTES = { kept: 16 * 2 ** 20, largest: 2 * 2 ** 20 };
/** About what the host's objects take for each character of their JSON. */
const BYTES_A_CHARACTER = 8;

/** The least recently used come first. */
const bySandbox = new WeakMap<Sandbox, Map<string, { copy: unknown; bytes: number }>>();

/** A stage of opening a game. */
export interface Stage<Copy> {
  /** With the runner's plugins and budget, all that the stage depends on. */
  key: string;
  run(): void;
  save(): Copy;
  restore(copy: Copy): void;
  /** What the host keeps of it that a plugin can make large. */
  held(): unknown;
}

/** Runs the stage, or takes the copy that another game made of it. */
export function runOnce<Copy>(runner: PluginRunner, stage: Stage<Copy>): void {
  const kept = bySandbox.get(runner.sandbox) ?? new Map();
  bySandbox.set(runner.sandbox, kept);
  const key = stage.key + runner.key;
  const known = kept.get(key);
  if (known) {
    stage.restore(known.copy);
    kept.delete(key);
    kept.set(key, known);
    return;
  }
  stage.run();
  if (runner.isParticular) return;
  const size = runner.machine.size + BYTES_A_CHARACTER * JSON.stringify(stage.held()).length;
  if (size > BYTES.largest) return;
  kept.set(key, { copy: stage.save(), bytes: size });
  let total = 0;
  for (const [each, { bytes }] of [...kept].reverse()) {
    total += bytes;
    if (total > BYTES.kept) kept.delete(each);
  }
}
