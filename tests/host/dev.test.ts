import { expect, test } from 'vitest';
import { Session } from '../../core/timeline/session.ts';
import { Timeline } from '../../core/timeline/timeline.ts';
import { sandbox } from '../../host/package.ts';
import { develop, paying } from '../support/dev.ts';

test('a save reaches the page as a stack under which the inputs so far run again', async () => {
  const { next, save, url, output } = await develop({ 'pay.ts': paying(1) });
  const { stack } = await next();
  expect(stack.variant).toBe('guideline+pay');
  expect(output()).toContain(`${url}/?dev`);
  const before = new Session(sandbox(), stack, { seed: 1 });
  for (let i = 0; i < 3; i++) before.tap('hardDrop');

  save('pay.ts', paying(7));
  const again = new Timeline(sandbox(), (await next()).stack, { seed: 1, log: before.log.bytes });
  again.runTo(before.frame);
  const after = again.session;
  expect([before.game.stats.score, after.game.stats.score]).toEqual([3, 21]);
  expect(after.state.board.picture()).toEqual(before.state.board.picture());
});
