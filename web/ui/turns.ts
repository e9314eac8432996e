/** A browser that forbids storage forbids locks too. */
function unlocked<T>(work: () => Promise<T>): (error: Error) => Promise<T> {
  return (error) => (error.name === 'SecurityError' ? work() : Promise.reject(error));
}

/** Gives a function that runs one piece of work at a time, among all the tabs that use this lock. */
export function takingTurns(lock: string): <T>(work: () => Promise<T>) => Promise<T> {
  let turn: Promise<unknown> = Promise.resolve();
  return <T>(work: () => Promise<T>) => {
    // A page on plain HTTP has no locks.
    const done = turn.then(() => navigator.locks?.request(lock, work).catch(unlocked(work)) ?? work());
    turn = done.catch(() => {});
    return done as Promise<T>;
  };
}
