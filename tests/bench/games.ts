import { Bot } from '../../core/bot/bot.ts';
import { compileSource } from '../../core/compiler/compile.ts';
import { PIECES } from '../../core/engine/state.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';
import { shippedCatalogue } from '../../host/plugins/catalogue.ts';

/** `extra` holds the texts or sources of plugins that the variant may name, besides the shipped ones. */
export function stackWith(variant: string, extra = []) {
  const plugins = new Map(shippedCatalogue().plugins);
  for (const each of extra) {
    const source = typeof each === 'string' ? { entry: 'extra.ts', files: { 'extra.ts': each } } : each;
    const plugin = describePlugin(sandbox(), compileSource(source));
    plugins.set(plugin.manifest.id, plugin);
  }
  return resolveVariant(variant, plugins);
}

/** A replay of the bot's game. */
export function record(stack, pieces: number, { seed = 1, framesPerPiece = 24 } = {}) {
  const session = new Session(sandbox(), stack, { seed });
  const bot = new Bot(session, { framesPerPiece });
  while (session.result === null && session.state.counters[PIECES] < pieces) bot.step();
  const replay = replayOf(session);
  session.close();
  return replay;
}
