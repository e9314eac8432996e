import { randomUUID } from 'node:crypto';
import { localNotices, type Notices, type Topic } from '../http/notices.ts';
import type { Bus } from './redis.ts';

export async function redisNotices(bus: Bus, onError: (error: unknown) => void): Promise<Notices> {
  const local = localNotices();
  const self = randomUUID();
  const topics = new Set<Topic>();
  const announce = async (topic: Topic): Promise<void> => {
    bus.send('notices', `${self} ${topic}`).catch(() => {});
    await local.announce(topic);
  };
  await bus.listen('notices', (text) => {
    const [from, topic] = text.split(' ');
    if (from !== self) local.announce(topic as Topic).catch(onError);
  });
  // Notices may have been lost both ways.
  bus.on('up', () => {
    for (const topic of topics) announce(topic).catch(onError);
  });
  return {
    announce,
    listen(topic, listener) {
      topics.add(topic);
      local.listen(topic, listener);
    },
  };
}
