// A run's plugins go to a thread as one text, which is far cheaper to copy than their objects, and is read there once.
import { LRUCache } from 'lru-cache';

const MOST_CHARACTERS = 8 * 2 ** 20;

/** By a stack's hash. An entry's size is the length of that text. */
export function sentStacks<T extends {}>(): LRUCache<string, T> {
  return new LRUCache({ maxSize: MOST_CHARACTERS });
}
