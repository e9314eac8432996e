// Replies that may be megabytes of JSON, written an item at a time.
import { setImmediate } from 'node:timers/promises';
import type { Context } from 'hono';
import { inSlices } from '../store/slices.ts';

const CHUNK_CHARACTERS = 32 * 1024;

/** `items` as a list between `before` and `after`. */
export async function longJson(items: Iterable<unknown>, before = '', after = ''): Promise<Buffer[]> {
  const chunks: Buffer[] = [];
  let [text, comma] = [`${before}[`, ''];
  await inSlices(items, (item) => {
    text += comma + JSON.stringify(item);
    comma = ',';
    if (text.length < CHUNK_CHARACTERS) return;
    chunks.push(Buffer.from(text));
    text = '';
  });
  return [...chunks, Buffer.from(`${text}]${after}`)];
}

export function sendJson(c: Context, chunks: readonly Buffer[]): Response {
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  let sent = 0;
  const body =
    chunks.length === 1
      ? (chunks[0] as Buffer<ArrayBuffer>)
      : new ReadableStream({
          async pull(controller) {
            await setImmediate();
            if (sent < chunks.length) controller.enqueue(chunks[sent++]);
            else controller.close();
          },
        });
  return c.body(body, 200, { 'Content-Type': 'application/json', 'Content-Length': String(length) });
}
