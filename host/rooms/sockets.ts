// All that is particular to a WebSocket of this process.
import type { WSEvents } from 'hono/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { ROOM_LIMITS } from '../../core/match/protocol.ts';
import type { Inbox, Socket } from './connection.ts';

/** A browser answers these even from a hidden tab, whose timers barely run. */
const HEARTBEAT_MS = 10_000;
const LINGER_MS = 1000;

export function socketServer(): WebSocketServer {
  return new WebSocketServer({ noServer: true, maxPayload: ROOM_LIMITS.messageBytes });
}

function plug(socket: WebSocket, connect: (socket: Socket) => Inbox): void {
  const inbox = connect({
    send: (text) => socket.send(text),
    close() {
      socket.close();
      setTimeout(() => socket.terminate(), LINGER_MS).unref();
    },
    get buffered() {
      return socket.bufferedAmount;
    },
  });
  let alive = true;
  const heartbeat = setInterval(() => {
    if (alive) socket.ping();
    else socket.terminate();
    alive = false;
  }, HEARTBEAT_MS);
  socket.on('pong', () => {
    alive = true;
  });
  socket.on('message', (data) => {
    alive = true;
    inbox.message(String(data));
  });
  socket.on('close', () => {
    clearInterval(heartbeat);
    inbox.closed();
  });
}

/** For `upgradeWebSocket`. The listeners are in place before any message can be read. */
export function socketEvents<T>(connect: (socket: Socket) => Inbox): WSEvents<T> {
  return { onOpen: (_, { raw }) => plug(raw as WebSocket, connect) };
}
