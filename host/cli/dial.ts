import { WebSocket } from 'ws';
import type { LinkSettings } from '../../core/match/link.ts';

/** The client's end of a room's socket, in Node. `root` is the site's address, ending in "/". */
export function dialRoom(root: string, id: string): LinkSettings['dial'] {
  const address = `${root.replace(/^http/, 'ws')}api/rooms/${encodeURIComponent(id)}/socket`;
  return (on) => {
    const socket = new WebSocket(address);
    socket.on('open', on.open).on('close', on.close);
    socket.on('message', (data) => on.message(String(data)));
    // A close follows every error.
    socket.on('error', () => {});
    return {
      send: (text) => socket.send(text),
      close() {
        socket.close();
        setTimeout(() => socket.terminate(), 1000).unref();
      },
    };
  };
}
