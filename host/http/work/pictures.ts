// Pictures of games in play, taken when they are first asked for.
import type { PictureReply } from '../../../core/api/picture.ts';
import { isExpected } from '../../../core/errors.ts';
import { pin } from '../../../core/match/stacks.ts';
import { pinnedBase } from '../../../core/stack/listing.ts';
import { resolveEntries, type Stack } from '../../../core/stack/resolve.ts';
import { providersFor, unmetNeeds } from '../../../core/stack/services.ts';
import { parseVariant } from '../../../core/stack/variant.ts';
import { DEFAULT_BASE } from '../../plugins/defaults.ts';
import type { Payer } from '../../workers/shares.ts';
import type { Taken } from '../../workers/take-picture.ts';
import type { Indexed } from '../library/plugin-index.ts';
import { resolveAffordably, withoutAdvice } from '../library/stacks.ts';
import { Learnt, StackTasks, type TaskParts } from './stack-tasks.ts';

const MOST_KEPT = 3000;
const GAMES_TO_TRY = 24;
const MOST_PROVIDERS = 8;

function replyOf({ variant, skin }: Stack<Indexed>, taken: Taken): PictureReply {
  const { sounds, music, ...looks } = skin ?? {};
  return { variant, picture: taken === 'refused' ? null : taken, ...(skin && { skin: looks }) };
}

export class Pictures {
  /** By the stack's hash. */
  private readonly kept = new Learnt<Taken>({ max: MOST_KEPT });
  private readonly tasks: StackTasks;

  constructor(private readonly parts: TaskParts) {
    this.tasks = new StackTasks(parts, 'take this picture');
  }

  /** Throws a `Refusal` if it does not stack. */
  async ofVariant(variant: string, payer: Payer): Promise<PictureReply> {
    const { library } = this.parts;
    await library.prepare(variant);
    const stack = resolveAffordably(variant, library.known);
    return replyOf(stack, await this.take(stack, payer));
  }

  /** Alone if it is a game, or else on the first game that it fits. Undefined if `name`, an id or `id@HASH`, is not on offer. */
  async ofPlugin(name: string, payer: Payer): Promise<PictureReply | undefined> {
    const { library } = this.parts;
    await library.prepare(name);
    const manifest = library.known.get(name)?.manifest;
    if (!manifest) return undefined;
    const own = (await library.known.search({ kind: 'game', origin: 'host' })).map((game) => game.manifest);
    const pinned = pinnedBase(manifest, library.known.get(manifest.base ?? '')?.manifest);
    const games = [pinned ?? DEFAULT_BASE, ...own.flatMap(({ id, base }) => (base ? [] : id))];
    for (const game of manifest.playable ? [undefined] : new Set(games.slice(0, GAMES_TO_TRY))) {
      const stack = await this.stackOn(game, name);
      const taken = stack ? await this.take(stack, payer) : 'refused';
      if (stack && taken !== 'refused') return replyOf(stack, taken);
    }
    return { variant: null, picture: null };
  }

  /** With a provider of each service that is lacking. Undefined if they do not stack. */
  private async stackOn(game: string | undefined, name: string): Promise<Stack<Indexed> | undefined> {
    const { known } = this.parts.library;
    const lookup = withoutAdvice(known.get);
    const names = game === undefined ? [name] : [game, name];
    try {
      while (names.length < 2 + MOST_PROVIDERS) {
        const manifests = resolveEntries(parseVariant(names.join('+')), lookup).map(({ plugin }) => plugin.manifest);
        const [unmet] = unmetNeeds(manifests);
        const able = unmet ? await known.search({ kind: 'rule', provides: unmet.needs }) : [];
        const [provider] = providersFor(
          manifests,
          able.map(({ manifest }) => manifest),
        );
        if (provider === undefined) break;
        names.splice(1, 0, provider);
      }
      return resolveAffordably(names.join('+'), lookup);
    } catch (error) {
      if (isExpected(error)) return undefined;
      throw error;
    }
  }

  /** All pictures together have the share of one address, so that browsing slows nobody's runs by more than that. */
  private take(stack: Stack<Indexed>, { address }: Payer): Promise<Taken> {
    const payer = { address: 'pictures', person: `pictures ${address}` };
    return this.tasks.once(this.kept, stack.hash, pin(stack), payer, (loaded, how) =>
      this.parts.threads.run('takePicture', loaded, how),
    );
  }
}
