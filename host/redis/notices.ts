import { randomUUID } from 'node:crypto';
import { localNotices, type Notices, type Topic } from '../http/notices.ts';
import type { Bus } from './redis.ts';

export async function redisNotices(bus: Bus, onError: (error: unknown) => void): Promise<Notices> {
  const local = localNotices();
  const self = randomUUID();
  const topics = new Set<Topic>();
  const announce: Notices['announce'] = async (topic, about = {}) => {
    bus.send('notices', `${self} ${topic} ${about.id ?? ''} ${about.author ?? ''}`).catch(() => {});
    await local.announce(topic, about);
  };
  await bus.listen('notices', (text) => {
    const [from, topic, id, author] = text.split(' ');
    if (from !== self)
      local.announce(topic as Topic, { id: id || undefined, author: author || undefined }).catch(onError);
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
