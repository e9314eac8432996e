// A proxy on loopback that stands for the network. Workers' requests pass through it too, unlike a page's own throttling.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const PACKET_BYTES = 1460;

/**
 * Each answer begins `roundTripMs` late, and all share `bitsASecond`, a packet each in turn.
 * `encodings` replaces those that the browser offers.
 */
export async function openLink(target: string, { bitsASecond = Infinity, roundTripMs = 0, encodings = '' } = {}) {
  let freeAt = 0;
  const carry = async (bytes: number): Promise<void> => {
    // A timer that fires a little late must not cost the line its time.
    freeAt = Math.max(freeAt, performance.now() - 20) + (8000 * bytes) / bitsASecond;
    if (freeAt > performance.now()) await sleep(freeAt - performance.now());
  };
  const server = createServer(async (incoming, outgoing) => {
    const seen = { path: incoming.url, at: Date.now(), bytes: 0 };
    link.requests.push(seen);
    if (link.hangs) return;
    try {
      const headers = { ...incoming.headers, ...(encodings && { 'accept-encoding': encodings }) };
      const asked = request(link.target + incoming.url, { method: incoming.method, headers });
      const [answer] = await once(incoming.pipe(asked), 'response');
      const body = await buffer(answer);
      await sleep(roundTripMs);
      await carry(answer.rawHeaders.join('  ').length);
      outgoing.writeHead(answer.statusCode, answer.rawHeaders);
      while (seen.bytes < body.length && !outgoing.destroyed) {
        const packet = body.subarray(seen.bytes, seen.bytes + PACKET_BYTES);
        await carry(packet.length);
        outgoing.write(packet);
        seen.bytes += packet.length;
      }
      outgoing.end();
    } catch {
      outgoing.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const link = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    target,
    /** While it is set, a request is never answered. */
    hangs: false,
    requests: [] as { path: string; at: number; bytes: number }[],
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
  return link;
}
