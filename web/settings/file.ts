// Settings from a file that the player chose.
import { CHECKS, NOT_SETTINGS, readSettings } from './format.ts';

/** Many programs write JSON with a `version`. A file that holds no setting at all is one of theirs. */
export function readSettingsFile(text: string): ReturnType<typeof readSettings> {
  const { settings, problems } = readSettings(text);
  const isForeign =
    problems[0] === NOT_SETTINGS || !Object.keys(JSON.parse(text)).some((name) => Object.hasOwn(CHECKS, name));
  return { settings, problems: isForeign ? [NOT_SETTINGS] : problems };
}
