// The others' boards all change at once. Drawn at once, they would hold up a frame of the player's own game.
const waiting = new Map<object, () => void>();

function takeTurn(): void {
  const [[owner, work]] = waiting;
  waiting.delete(owner);
  if (waiting.size > 0) requestAnimationFrame(takeTurn);
  work();
}

/** One piece of work is done in each animation frame. An owner's newer work takes the place of its older. */
export function inTurn(owner: object, work: () => void): void {
  if (waiting.size === 0) requestAnimationFrame(takeTurn);
  waiting.set(owner, work);
}
