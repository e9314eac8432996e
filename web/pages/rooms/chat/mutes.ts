// Whom this browser has muted, in every room. The server is not told.
import type { ChatLine } from '../../../../core/match/chat.ts';
import { Observable } from '../../../ui/hooks.ts';
import { stored } from '../identity.ts';

const KEY = 'minosmith.muted';
const MOST = 500;

export type Muted = Pick<ChatLine, 'name' | 'marks'>;

function read(): Muted[] {
  const isSound = (each: Muted): boolean => typeof each.name === 'string' && Array.isArray(each.marks);
  return stored(() => JSON.parse(localStorage.getItem(KEY) ?? '[]').filter(isSound)) ?? [];
}

export const mutes = new Observable({ people: read() });

function save(people: Muted[]): void {
  stored(() => localStorage.setItem(KEY, JSON.stringify(people)));
  mutes.change({ people });
}

export function mute({ name, marks }: Muted): void {
  save([...mutes.value.people, { name, marks }].slice(-MOST));
}

export function unmute(person: Muted): void {
  save(mutes.value.people.filter(({ marks }) => !marks.some((mark) => person.marks.includes(mark))));
}

addEventListener('storage', ({ key }) => (key === KEY || key === null) && mutes.change({ people: read() }));
