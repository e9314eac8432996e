import { performance } from 'node:perf_hooks';
import { type MessagePort, parentPort, receiveMessageOnPort } from 'node:worker_threads';
import { errorToData } from '../../core/errors.ts';
import type { Steps } from '../../core/steps.ts';
import { Scheduler, type Task } from './scheduler.ts';
import { TASKS } from './tasks.ts';
import type { Order, Outcome, Report } from './threads.ts';

const REPORT_MS = 500;

const port = parentPort as MessagePort;
const scheduler = new Scheduler(() => performance.now(), between);
const open = new Map<number, { task: Task; progress: number }>();
let reportedAt = 0;

function* perform(id: number, steps: () => Steps<unknown>): Steps<void> {
  let outcome: Outcome | undefined;
  function* keepingResult(): Steps<void> {
    outcome = { value: yield* steps() };
  }
  const entry = open.get(id);
  if (!entry) return;
  try {
    for (const done of keepingResult()) {
      entry.progress = done ?? entry.progress;
      yield;
    }
  } catch (error) {
    outcome = { error: errorToData(error) };
  }
  scheduler.settle();
  open.delete(id);
  port.postMessage([{ id, progress: 1, costs: entry.task.takeCosts(), outcome }] satisfies Report[]);
}

function obey(order: Order): void {
  if ('cancel' in order) {
    const task = open.get(order.cancel)?.task;
    if (task) scheduler.cancel(task);
    open.delete(order.cancel);
  } else {
    const { id, name, input, payer } = order;
    const task = scheduler.start(payer, (own) => perform(id, () => TASKS[name](input as never, own)));
    open.set(id, { task, progress: 0 });
  }
}

function between(): void {
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) obey(next.message);
  if (performance.now() < reportedAt + REPORT_MS) return;
  reportedAt = performance.now();
  port.postMessage([...open].map(([id, { task, progress }]): Report => ({ id, progress, costs: task.takeCosts() })));
}

port.on('message', (order: Order) => {
  obey(order);
  scheduler.run();
});
