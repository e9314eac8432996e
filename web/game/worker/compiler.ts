// From a draft's text to a plugin.

import { compileSource } from '../../../core/compiler/compile.ts';
import { type Fault, isExpected, PluginFault } from '../../../core/errors.ts';
import { describePlugin } from '../../../core/sandbox/describe.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import type { PluginSource } from '../../../core/stack/source.ts';

export type Build = { plugin: LoadedPlugin } | { message: string; fault?: Fault };

export function build(sandbox: Sandbox, source: PluginSource): Build {
  try {
    return { plugin: describePlugin(sandbox, compileSource(source)) };
  } catch (error) {
    if (!isExpected(error)) throw error;
    return { message: error.message, fault: error instanceof PluginFault ? error.fault : undefined };
  }
}
