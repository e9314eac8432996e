// A stored run, played in a worker of its own at whatever frame the player's game has reached.
import type { PieceView, View } from '../../../core/engine/view.ts';
import { messageOf } from '../../../core/errors.ts';
import type { OpenedReplay } from '../../game/worker/replay-viewer.ts';
import type { WorkerClient } from '../../game/worker-client.ts';
import { workerUntil } from '../../ui/worker-until.ts';

export class Ghost {
  problem = '';
  private asking = false;

  private constructor(
    private readonly worker: WorkerClient,
    readonly opened: OpenedReplay,
    public view: View,
    public pieces: PieceView[],
  ) {}

  /** It lasts until `signal` aborts. */
  static async open(file: Uint8Array, signal: AbortSignal): Promise<Ghost> {
    const worker = await workerUntil(signal);
    const opened = await worker.call('openReplay', file);
    return new Ghost(worker, opened, (await worker.call('show', 0, false)).view, opened.pieces);
  }

  /** One question at a time, so that a heavy run falls behind and costs the player's game nothing. */
  async follow(frame: number): Promise<void> {
    const goal = Math.min(frame, this.opened.replay.frames);
    if (this.asking || this.problem || goal === this.view.frame) return;
    this.asking = true;
    try {
      const { view, newPieces } = await this.worker.call('show', goal, false);
      this.view = view;
      this.pieces = newPieces ?? this.pieces;
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.asking = false;
  }
}
