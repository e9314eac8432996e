// What the plugins said in one game or round of an audit.
import type { Effect } from '../engine/effects.ts';

const LOG_LINES = 10;

export class Transcript {
  /** The last lines logged. */
  readonly log: string[] = [];
  readonly warnings: string[] = [];

  add(plugin: string, text: string): void {
    if (this.log.push(`[${plugin}] ${text}`) > LOG_LINES) this.log.shift();
  }

  hear(effect: Effect): void {
    if (effect.type !== 'log') return;
    this.add(effect.plugin, effect.text);
    if (effect.warning) this.warnings.push(`Warning: in plugin "${effect.plugin}": ${effect.text}`);
  }
}
