// Opens the players' boards ahead of a match, to tell the room of teams, and of boards that cannot be played.
import { isExpected, Refusal } from '../../core/errors.ts';
import type { Preview } from '../../core/match/preview.ts';
import type { Handicap, PinnedStack } from '../../core/match/protocol.ts';
import { pin, stackForSeat } from '../../core/match/stacks.ts';
import type { Stack, Stackable } from '../../core/stack/resolve.ts';
import type { Seating } from '../../core/timeline/session.ts';
import type { Payer } from '../workers/shares.ts';
import type { Members } from './members.ts';

export interface PreviewServices {
  /** Empty if the server cannot tell now. */
  preview(stack: PinnedStack, seating: Seating, payer: Payer): Promise<Preview>;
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

  /** Throws a `Refusal` if it is this handicap that keeps a board from opening. */
  async checkHandicap(stack: Stack<Stackable>, seat: number, handicap: Handicap, payer: Payer): Promise<void> {
    const { problem } = await this.open(stack, seat, handicap, payer);
    if (problem !== undefined && problem !== (await this.open(stack, seat, {}, payer)).problem)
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

  private open(stack: Stack<Stackable>, seat: number, handicap: Handicap, payer: Payer): Promise<Preview> {
    const seats = Math.max(2, seat + 1, this.members.players.length);
    return this.services.preview(pin(stackForSeat(stack, seat, handicap)), { seat, seats }, payer);
  }

  private async look(stack: Stack<Stackable>, payer: Payer): Promise<void> {
    const { members } = this;
    const { players } = members;
    const found: Preview[] = [];
    let plain: Preview | undefined;
    for (const [seat, { handicap }] of players.entries()) {
      const isPlain = Object.keys(handicap).length === 0;
      // Without teams, the first seat that has no handicap speaks for all such.
      if (isPlain && plain && !plain.team) found.push(plain);
      else found.push(await this.open(stack, seat, handicap, payer));
      if (isPlain) plain ??= found[seat];
    }
    for (const member of members.all) {
      const preview: Preview | undefined = found[players.indexOf(member)];
      member.team = preview?.team;
      member.problem = preview?.problem?.split('\n')[0];
    }
  }
}
