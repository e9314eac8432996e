// A TCP proxy on loopback that makes a connection as bad as a test wants.
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { createRandom } from '../../core/random.ts';

/** In front of a server of the test's own. A round trip takes `delayMs` longer, give or take a third. */
export async function startProxy(target: string, delayMs = 0) {
  const random = createRandom(1);
  const sockets = new Set<Socket>();
  const stranded = new WeakSet<Socket>();
  const clients = new Set<Socket>();
  let thawed: Promise<void> | undefined;
  let answers = '';

  function relay(from: Socket, to: Socket): void {
    let last: Promise<unknown> = Promise.resolve();
    const later = (act: () => void) => {
      const due = new Promise((resolve) => setTimeout(resolve, (delayMs / 2) * (2 / 3 + (2 / 3) * random())));
      last = Promise.all([last, due, thawed]).then(act);
    };
    sockets.add(from.setNoDelay());
    from.on('data', (chunk) => later(() => to.writable && to.write(chunk)));
    from.on('error', () => {});
    from.on('close', () => {
      sockets.delete(from);
      clients.delete(from);
      if (!stranded.has(from)) later(() => to.end());
    });
  }

  const server = createServer((client) => {
    const upstream = connect(Number(new URL(target).port), '127.0.0.1');
    clients.add(client);
    upstream.on('data', (chunk) => {
      answers += chunk.toString('latin1');
    });
    relay(client, upstream);
    relay(upstream, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** How many messages of this type the server has sent to the members of its rooms. */
    count: (type: string) => answers.split(`"type":"${type}"`).length - 1,
    /** Ends every connection, at both ends. */
    cut,
    /** Ends every connection at the client's end only, so that the server's is left half open. */
    strand() {
      for (const client of clients) stranded.add(client.destroy());
    },
    /** Holds all data back, until the function that it returns is called. */
    freeze() {
      let thaw: () => void;
      thawed = new Promise((resolve) => {
        thaw = resolve;
      });
      return thaw;
    },
    close() {
      cut();
      server.close();
    },
  };
}
