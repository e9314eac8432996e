import { expect, onTestFinished, test, vi } from 'vitest';
import { separateKeys } from '../../web/pages/rooms/chat/keys.ts';

/** Each press says whether it had its usual effect. */
function keyboard() {
  const listeners = {};
  vi.stubGlobal('addEventListener', (type, listener) => Object.assign(listeners, { [type]: listener }));
  onTestFinished(() => void vi.unstubAllGlobals());
  separateKeys((target) => String(target) === 'chat');
  let timeStamp = 0;
  return (target: 'chat' | 'game', key: string, { repeat = false, after = 200 } = {}) => {
    let counts = true;
    const stop = () => {
      counts = false;
    };
    timeStamp += after;
    // The game does not look at whether an event's default is prevented, and the field looks at nothing else.
    const ways = target === 'chat' ? { preventDefault: stop } : { preventDefault() {}, stopImmediatePropagation: stop };
    listeners.keydown({ target, key, code: key, repeat, timeStamp, ...ways });
    return counts;
  };
}

test('a sentence that runs on after the game has taken the focus moves nothing, to its Enter', () => {
  const press = keyboard();
  press('chat', 'g');
  for (const key of [...'ood luck, and have fun', 'Backspace', 'Enter']) expect(press('game', key)).toBe(false);
  expect(press('game', ' ')).toBe(true);
});

test('the game has the keys after a pause, an arrow, or a line that was sent', () => {
  const press = keyboard();
  press('chat', 'g');
  expect(press('game', ' ', { after: 1000 })).toBe(true);
  press('chat', 'g');
  expect([press('game', 'ArrowLeft'), press('game', 'z')]).toEqual([true, true]);
  press('chat', 'g');
  press('chat', 'Enter');
  expect(press('game', ' ')).toBe(true);
});

test('only a key that went down in the field repeats there, and Enter never does', () => {
  const press = keyboard();
  press('game', 'z');
  expect(press('chat', 'z', { repeat: true })).toBe(false);
  expect([press('chat', 'z'), press('chat', 'z', { repeat: true })]).toEqual([true, true]);
  expect([press('chat', 'Enter'), press('chat', 'Enter', { repeat: true })]).toEqual([true, false]);
});
