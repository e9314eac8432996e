// What a pool's threads can do. The server imports only the types.

import { compileSource } from '../../core/compiler/compile.ts';
import type { ErrorData } from '../../core/errors.ts';
import { writeReplay } from '../../core/replay/file.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import { sandbox } from '../package.ts';
import { compileInTime } from '../plugins/deadline.ts';
import { scan } from './scan.ts';

export const JOBS = {
  scan,
  writeReplay,
  load: (source: PluginSource): LoadedPlugin => describePlugin(sandbox(), compileSource(source)),
  loadUpload: (source: PluginSource): LoadedPlugin =>
    describePlugin(
      sandbox(),
      compileInTime(source.entry, () => compileSource(source)),
    ),
};

export type Jobs = typeof JOBS;
export type Answer<T> = { value: T } | { refusal: ErrorData };
