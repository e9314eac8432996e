import { expect } from 'vitest';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';

const PLACES = {
  'top level': { make: (code) => plugin('wild', '', `{ ${code} }`), hook: undefined, frame: undefined },
  hook: {
    make: (code) => plugin('wild', `tick(_, game) { if (game.frame === 3) { ${code} } }`),
    hook: 'tick',
    frame: 3,
  },
  timer: {
    make: (code) => plugin('wild', `setup(_, game) { game.after(5, () => { ${code} }); }`),
    hook: 'timer',
    frame: 5,
  },
};

export async function faultOf(path: string) {
  try {
    (await play(`guideline+${path}`, { log() {} })).tick(10);
  } catch (error) {
    return error.fault;
  }
}

export async function expectStopped(name: string, code: string) {
  const neighbour = await play('guideline');
  for (const [place, { make, hook, frame }] of Object.entries(PLACES)) {
    const fault = await faultOf(make(code));
    expect([fault?.plugin, fault?.file, fault?.hook, fault?.frame], `${name}, in a ${place}`).toEqual([
      'wild',
      'wild.ts',
      hook,
      frame,
    ]);
  }
  const next = await play('guideline');
  for (const game of [neighbour, next])
    for (const action of ['rotateCw', 'hardDrop', 'left', 'hardDrop']) game.tap(action);
  expect(neighbour.stats.pieces).toBe(2);
  expect(neighbour.picture()).toEqual(next.picture());
}
