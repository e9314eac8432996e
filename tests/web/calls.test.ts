// Both sides of a call to a worker, joined by a port that copies as the browser's does.
import { afterEach, expect, test, vi } from 'vitest';
import { sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { GameClient } from '../../web/game/client.ts';
import { answerCalls } from '../../web/game/worker/answer.ts';
import { GameWorker } from '../../web/game/worker/worker.ts';
import { WorkerClient } from '../../web/game/worker-client.ts';

// The real settings need a page.
vi.mock('../../web/settings/store.ts', () => ({}));

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** The first `neverLoad` workers hear nothing. */
function connect(neverLoad = 0) {
  const workers = [];
  vi.stubGlobal(
    'Worker',
    class {
      isStuck = workers.length < neverLoad;
      terminate = vi.fn();
      inside = { postMessage: (data) => this.onmessage({ data: structuredClone(data) }) };
      constructor() {
        vi.stubGlobal('self', this.inside);
        answerCalls(() => new GameWorker(sandbox()));
        workers.push(this);
      }
      postMessage(data) {
        if (!this.isStuck) queueMicrotask(() => this.inside.onmessage({ data }));
      }
    },
  );
  return { remote: new WorkerClient(sandbox()), workers };
}

test.for(['guideline+dig', 'nes', 'track'])('in %s, the views on the page are those in the worker', async (variant) => {
  const { remote } = connect();
  const twin = new GameWorker(sandbox());
  for (const seed of [1, 2]) {
    const setup = [resolveLocal(variant), { seed, bot: true }];
    expect(await remote.call('open', ...setup)).toEqual(await twin.open(...setup));
    for (let frame = 3; frame < 300; frame += 3)
      expect(await remote.call('advance', frame)).toEqual(twin.advance(frame));
  }
  remote.close();
});

test('the parts of a view that have not changed stay the same objects', async () => {
  const { remote } = connect();
  const { view: before } = await remote.call('open', resolveLocal('guideline+dig'), { seed: 1 });
  const { view } = await remote.call('apply', { kind: 'key', action: 'left', down: true, time: 20 });
  const changed = Object.keys(view).filter((part) => view[part] !== before[part]);
  expect(changed).toEqual(['frame', 'piece', 'ghost', 'stats']);
  remote.close();
});

test('a worker that stops answering is ended, an idle one is not, and the next call starts another', async () => {
  vi.useFakeTimers();
  const { remote, workers } = connect();
  const open = () => remote.call('open', resolveLocal('guideline'), { seed: 1 });
  const first = await open();
  vi.advanceTimersByTime(60_000);
  workers[0].isStuck = true;
  const call = remote.call('advance', 1);
  vi.advanceTimersByTime(14_000);
  expect(workers[0].terminate).not.toHaveBeenCalled();
  vi.advanceTimersByTime(2000);
  await expect(call).rejects.toThrow('stopped answering');
  expect(workers[0].terminate).toHaveBeenCalled();
  expect(await open()).toEqual(first);
  expect(workers).toHaveLength(2);
  remote.close();
  expect(vi.getTimerCount()).toBe(0);
});

test('a worker that never loads gives way to another, which answers all that was asked', async () => {
  vi.useFakeTimers();
  const { remote, workers } = connect(1);
  const calls = [remote.call('open', resolveLocal('guideline'), { seed: 1 }), remote.call('advance', 5)];
  vi.advanceTimersByTime(2000);
  expect((await Promise.all(calls)).map(({ view }) => view.frame)).toEqual([0, 5]);
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 0]);
  remote.close();
});

test('calls are answered in order while one fetches its code, and a refusal keeps its code', async () => {
  const { remote } = connect();
  const opening = remote.call('open', resolveLocal('guideline'), { seed: 1, mode: { kind: 'practice' } });
  const refused = remote.call('queueOf', '', 'TT');
  const advanced = remote.call('advance', 5);
  await expect(refused).rejects.toMatchObject({ code: 'over-limit', values: { what: 'held' } });
  expect([(await opening).view.frame, (await advanced).view.frame]).toEqual([0, 5]);
  remote.close();
});

test('work that comes after a game has been closed starts no worker', async () => {
  vi.stubGlobal('requestAnimationFrame', () => 0);
  vi.stubGlobal('cancelAnimationFrame', () => {});
  const { remote, workers } = connect();
  const client = new GameClient(remote);
  client.close();
  await expect(client.replay()).rejects.toThrow('has been closed');
  expect(workers).toEqual([]);
});
