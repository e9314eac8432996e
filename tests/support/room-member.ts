import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import type { ChatLine } from '../../core/match/chat.ts';
import { RoomLink } from '../../core/match/link.ts';
import { until } from './wait.ts';

/** Keeps the link going until the test ends. Resolves once it is in its room, or turned away. */
export async function stayConnected(link: RoomLink): Promise<void> {
  const timer = setInterval(() => link.tick(), 100);
  onTestFinished(() => {
    clearInterval(timer);
    link.send({ type: 'leave' });
    link.close();
  });
  await until(() => link.room || link.status === 'closed');
}

/** A member over a real socket, who is the player that `cookie` names. Gives it once it is in, or turned away. */
export async function enterRoom(url: string, id: string, { cookie = '', ...hello } = {}) {
  const refusals: string[] = [];
  const lines: ChatLine[] = [];
  const link = new RoomLink({
    dial(on) {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/api/rooms/${id}/socket`, { headers: { cookie } });
      socket.on('open', on.open).on('close', on.close);
      return socket.on('message', (data) => on.message(String(data))).on('error', () => {});
    },
    now: () => performance.now(),
    hello: { token: randomUUID(), ...hello },
    onChange(message) {
      if (message?.type === 'refused') refusals.push(message.message);
      if (message?.type === 'chat') lines.push(...message.lines);
    },
  });
  await stayConnected(link);
  return Object.assign(link, {
    lines,
    refusalOf(command) {
      link.send(command);
      return until(() => refusals.shift());
    },
  });
}

/** Opens a room on `url` as `player`, who keeps it. */
export async function keepRoom(url: string, player, variant = 'guideline') {
  const { id } = (await player.post('/api/rooms', { variant })).body;
  const owner = await enterRoom(url, id, { cookie: player.cookie });
  owner.send({ type: 'keep', keep: true });
  await until(() => owner.room.kept);
  return { id, owner };
}
