// Warnings of a member of `game` or `event` that does not exist.
import { locate, type Place } from '../stack/places.ts';
import type { CompiledPlugin, PluginSource } from '../stack/source.ts';

export function slipWarning(source: PluginSource, place: Place | undefined, reason: string): string {
  const { file, line } = locate(source, place);
  return `${file}${line === undefined ? '' : `:${line}`}: ${reason}`;
}

/** Those that can be seen in its hooks without running them. */
export function slipWarnings({ source, modules }: CompiledPlugin): string[] {
  return modules.flatMap(({ path, facts }) =>
    (facts?.slips ?? [])
      .filter(({ hook }) => hook !== undefined)
      .map(({ line, reason }) => slipWarning(source, { path, line }, reason)),
  );
}
