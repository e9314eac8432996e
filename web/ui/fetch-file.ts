import { get, PATIENCE } from '../game/api.ts';

/** A large file may take long on a slow link, so this gives up only on a server that has gone silent. */
export async function fetchFile(path: string): Promise<Blob> {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAnew = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), PATIENCE.limitMs);
  };
  const heard = new TransformStream({
    transform(part, stream) {
      waitAnew();
      stream.enqueue(part);
    },
  });
  waitAnew();
  try {
    const { body } = await get(path, { signal: silence.signal });
    const whole = new Response(body?.pipeThrough(heard)).arrayBuffer();
    return new Blob([await whole.catch(() => Promise.reject(new Error('The download broke off. Try again.')))]);
  } finally {
    clearTimeout(timer);
  }
}
