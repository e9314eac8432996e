// A plugin that travels between machines.
import { describeValue } from '../../core/check.ts';
import { Refusal } from '../../core/errors.ts';
import { checkSource } from '../../core/stack/check-source.ts';
import type { PluginSource } from '../../core/stack/source.ts';

const BAD_NAME = /^$|^\.\.?$|[\p{Cc}\\:*?"<>|]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

/** Source whose every path can be written inside one folder, on any system. */
export function checkPortable(value: unknown): PluginSource {
  const source = checkSource(value, 'source');
  if (source.entry.includes('/'))
    throw new Refusal(
      'wrong-value',
      { field: 'source.entry' },
      "source.entry must be at the top of the plugin's folder.",
    );
  for (const path of Object.keys({ ...source.files, ...source.assets })) {
    if (path.split('/').some((name) => BAD_NAME.test(name)))
      throw new Refusal(
        'wrong-value',
        { field: Object.hasOwn(source.files, path) ? 'source.files' : 'source.assets', path },
        `A shared plugin cannot have a file named ${describeValue(path)}.`,
      );
  }
  return source;
}
