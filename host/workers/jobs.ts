// What a pool's threads can do. The server imports only the types.

import { auditPlugin } from '../../core/audit/audit.ts';
import { compileSource } from '../../core/compiler/compile.ts';
import { type ErrorData, Refusal } from '../../core/errors.ts';
import { writeReplay } from '../../core/replay/file.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import { sandbox } from '../package.ts';
import { AUDIT_DEFAULTS } from '../plugins/defaults.ts';
import { scan } from './scan.ts';
import { rerun, verifyRun } from './verify-run.ts';

export const JOBS = {
  scan,
  verifyRun,
  rerun,
  writeReplay,
  load: (source: PluginSource): LoadedPlugin => describePlugin(sandbox(), compileSource(source)),
  audit({ plugin, others }: { plugin: LoadedPlugin; others: LoadedPlugin[] }): void {
    const catalogue = new Map(others.map((each) => [each.manifest.id, each]));
    const { error, code, values } = auditPlugin(sandbox(), catalogue, plugin, AUDIT_DEFAULTS);
    if (error !== null && code !== null) throw new Refusal(code, values, error);
  },
};

export type Jobs = typeof JOBS;
export type Answer<T> = { value: T } | { refusal: ErrorData };
