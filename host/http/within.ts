export class Overdue extends Error {
  override name = 'Overdue';
}

/** Throws `Overdue` if `answer` takes longer than `ms`. The work behind it goes on. */
export function within<T>(ms: number, answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    // Sockets are read before an immediate, so an answer that came while this process was stalled still counts.
    const timer = setTimeout(() => setImmediate(reject, new Overdue('It does not answer.')), ms).unref();
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
