// Opens the players' boards ahead of a match, to tell the room of teams, and of boards that cannot be played.
import { isExpected, Refusal } from '../../core/errors.ts';
import type { Preview } from '../../core/match/preview.ts';
import type { Handicap, PinnedStack } from '../../core/match/protocol.ts';
import { pin, stackForSeat } from '../../core/match/stacks.ts';
import type { Stack, Stackable } from '../../core/stack/resolve.ts';
import type { Payer } from '../workers/shares.ts';
import type { Members } from './members.ts';

export interface PreviewServices {
  /** Empty if the server cannot tell now. */
  preview(stack: PinnedStack, payer: Payer): Promise<Preview>;
  onError(error: unknown): void;
}

export class Previews {
  /** The rules and the players that were last looked at. */
  private shown = '';
  private busy = false;

  constructor(
    private readonly services: PreviewServices,
    private readonly members: Members,
    private readonly onChange: () => void,
  ) {}

  /** Throws a `Refusal` if no board opens with this handicap. */
  async checkHandicap(stack: Stack<Stackable>, seat: number, handicap: Handicap, payer: Payer): Promise<void> {
    const own = pin(stackForSeat(stack, seat, handicap));
    if (Object.values(handicap).every((options) => Object.keys(options).length === 0)) return;
    const { problem } = await this.services.preview(own, payer);
    if (problem !== undefined)
      throw new Refusal('wrong-value', { field: 'handicap' }, `That handicap cannot be played. ${problem}`);
  }

  /** Call it after any change. `revision` is that of the room's rules. */
  update(stack: Stack<Stackable>, revision: number): void {
    const { host, players } = this.members;
    const wanted = [revision, ...players.map(({ id }) => id)].join();
    if (this.busy || !host || wanted === this.shown) return;
    this.busy = true;
    this.shown = wanted;
    this.look(stack, host.payer)
      .catch((error) => isExpected(error) || this.services.onError(error))
      .finally(() => {
        this.busy = false;
        this.onChange();
      });
  }

  private async look(stack: Stack<Stackable>, payer: Payer): Promise<void> {
    const { members, services } = this;
    const { players } = members;
    const found: Preview[] = [];
    let plain: Preview | undefined;
    for (const [seat, { handicap }] of players.entries()) {
      const isPlain = Object.keys(handicap).length === 0;
      // Without teams, the first seat that has no handicap speaks for all such.
      if (isPlain && plain && !plain.team) found.push(plain);
      else found.push(await services.preview(pin(stackForSeat(stack, seat, handicap)), payer));
      if (isPlain) plain ??= found[seat];
    }
    for (const member of members.all) {
      const preview: Preview | undefined = found[players.indexOf(member)];
      member.team = preview?.team;
      member.problem = preview?.problem?.split('\n')[0];
    }
  }
}
