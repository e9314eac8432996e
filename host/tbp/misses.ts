// Tells the user of the pieces that did not go where an outside bot wanted them.

const EXPLANATIONS = {
  gravity:
    'Gravity put its move out of reach, and the protocol cannot tell it of gravity. The built-in bot places such ' +
    'pieces. To avoid it, keep gravity low, as by adding +custom:gravity=1 to the variant.',
  hold: 'Its move needed the hold, which was already used. The built-in bot places such pieces.',
  pushed: 'A rule of the variant took the piece off its way. The built-in bot places such pieces.',
  locked:
    'The piece locked on its way, and the protocol cannot tell it of the lock delay. To avoid it, play a variant ' +
    'with a longer one.',
  late: 'The piece locked before it answered, as time does not stand still in a room. Try a shorter --bot-think.',
  cornered: 'It had no move with the stack near the top. Such pieces are dropped where they are.',
};

export type MissReason = keyof typeof EXPLANATIONS;

export class Misses {
  private count = 0;
  private readonly explained = new Set<MissReason>();

  constructor(
    private readonly command: string,
    private readonly say: (note: string) => void,
  ) {}

  /** Each reason is explained once. `piece` counts from 1. */
  add(reason: MissReason, piece: number): void {
    this.count++;
    if (this.explained.has(reason)) return;
    this.explained.add(reason);
    this.say(`The bot "${this.command}" did not place piece ${piece}. ${EXPLANATIONS[reason]}`);
  }

  sayTotal(): void {
    const { command, count } = this;
    if (count > 0) this.say(`In all, the bot "${command}" did not place ${count} ${count === 1 ? 'piece' : 'pieces'}.`);
  }
}
