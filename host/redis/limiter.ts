import type { Limiter } from '../http/limiter.ts';
import type { Bus } from './redis.ts';

const COUNT = `
local count = redis.call('incrby', KEYS[1], ARGV[1])
if redis.call('pttl', KEYS[1]) < 0 then redis.call('pexpire', KEYS[1], ARGV[2]) end
return {count, redis.call('pttl', KEYS[1])}`;

/** While Redis is away each process counts by itself, in `fallback`. */
export function redisLimiter(bus: Bus, fallback: Limiter): Limiter {
  return {
    async count(key, cost, windowMs) {
      try {
        const counting = bus.redis.eval(COUNT, 1, bus.key('limit', key), cost, windowMs);
        const [count, resetMs] = (await bus.promptly(counting)) as number[];
        return { count, resetMs };
      } catch {
        return fallback.count(key, cost, windowMs);
      }
    },
  };
}
