// The bot's review of a replay. It has a worker of its own, so the replay plays smoothly meanwhile.
import type { Mistake } from '../../../core/bot/review.ts';
import { messageOf } from '../../../core/errors.ts';
import type { WorkerClient } from '../../game/worker-client.ts';

export type ReviewState =
  { phase: 'idle'; problem?: string } | { phase: 'running'; progress: number } | { phase: 'done'; mistakes: Mistake[] };

export class ReviewClient {
  /** Replaced at each change. */
  state: ReviewState = { phase: 'idle' };
  /** Rises with each stop, to tell a review that was stopped from one that failed. */
  private stops = 0;

  constructor(
    private readonly worker: WorkerClient,
    private readonly file: Uint8Array,
  ) {}

  async start(): Promise<void> {
    if (this.state.phase !== 'idle') return;
    const { worker, stops } = this;
    this.state = { phase: 'running', progress: 0 };
    try {
      await worker.call('openReplay', this.file);
      let step = await worker.call('review');
      for (; 'progress' in step; step = await worker.call('review'))
        if (step.progress !== undefined) this.state = { phase: 'running', progress: step.progress };
      this.state = { phase: 'done', mistakes: step.mistakes };
    } catch (error) {
      if (stops !== this.stops) return;
      this.state = { phase: 'idle', problem: messageOf(error) };
    }
    worker.close();
  }

  stop(): void {
    if (this.state.phase !== 'running') return;
    this.stops++;
    this.worker.close();
    this.state = { phase: 'idle' };
  }
}
