// The bot plays the chosen variant. It has a worker of its own, which is ended however busy a mod is keeping it.
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { View } from '../../../core/engine/view.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { Listings } from '../../game/listings.ts';
import { loadStack } from '../../game/server.ts';
import { partsOf } from '../../game/variants.ts';
import type { WorkerClient } from '../../game/worker-client.ts';
import { hasMotion, useSettings } from '../../settings/store.ts';
import { randomSeed } from '../game-hooks.ts';
import { Observable } from '../hooks.ts';
import type { Scene } from '../picture/drawn.tsx';
import { workerUntil } from '../worker-until.ts';
import type { Offers } from './offers.ts';
import { builtPicture } from './showcase.ts';

/** An empty board says little, so this much of a game is run through as fast as it goes. */
const OPENING = { frames: 480, mostMs: 3000 };
const FRAME_MS = 1000 / 60;
const STEP_FRAMES = 2;
const BETWEEN_GAMES_MS = 1200;
/** So that typing an option's value does not open a game for each key. */
const SETTLE_MS = 80;

export type Demo = Observable<{ scene?: Scene }>;

const sleep = (ms: number): Promise<void> => new Promise((wake) => setTimeout(wake, ms));

/** A hidden tab has no animation frames. */
async function nextPaint(): Promise<void> {
  do await new Promise(requestAnimationFrame);
  while (document.hidden);
}

/** Gives each view until the game is over, or the bot is stuck in its menus. */
async function* viewsOf(worker: WorkerClient, stack: Stack, showsOpening: boolean): AsyncGenerator<View> {
  let { view } = await worker.call('open', stack, { seed: randomSeed(), mode: { kind: 'casual' } });
  const hurryUntil = performance.now() + OPENING.mostMs;
  for (let last = -1; !view.result && view.frame > last; ) {
    last = view.frame;
    const began = performance.now();
    const isOpening = last < OPENING.frames && began < hurryUntil;
    const isShown = showsOpening || !isOpening;
    if (isShown) yield view;
    if (isShown || document.hidden) await nextPaint();
    const asked = performance.now();
    ({ view } = await worker.call('advance', isOpening ? OPENING.frames : last + STEP_FRAMES));
    const now = performance.now();
    // A heavy game runs slowly, and leaves half of its core free.
    if (!isOpening) await sleep(Math.max(now - asked, began + STEP_FRAMES * FRAME_MS - now - FRAME_MS / 2));
  }
  if (view.result?.fault) throw new Error('A plugin has failed.');
  yield view;
}

async function play(demo: Demo, variant: string, listings: Listings, signal: AbortSignal): Promise<void> {
  const [stack] = await Promise.all([loadStack(variant, listings), sleep(SETTLE_MS)]);
  if (signal.aborted) return;
  const worker = await workerUntil(signal);
  try {
    while (!signal.aborted) {
      // Before the first scene a picture stands in, which is better to look at than an empty board.
      for await (const view of viewsOf(worker, stack, hasMotion() && demo.value.scene !== undefined)) {
        if (signal.aborted) return;
        demo.change({ scene: { view, skin: stack.skin } });
        if (!hasMotion()) return;
      }
      await sleep(BETWEEN_GAMES_MS);
    }
  } finally {
    worker.close();
  }
}

/**
 * While the game under the stack stays the same, the last scene stands until the new variant has one.
 * With motion off there is one scene, and none for a game that has a built picture already.
 */
export function useDemo(variant: string, offers: Offers): Demo {
  useSettings();
  const { listings } = offers;
  const [game, ...rules] = partsOf(variant);
  const demo = useMemo<Demo>(() => new Observable({}), [game?.name]);
  useLayoutEffect(() => {
    if (!hasMotion() && rules.length === 0 && builtPicture(variant, offers)) return demo.change({ scene: undefined });
    const controller = new AbortController();
    const { signal } = controller;
    // The picker says what is wrong with a variant that does not open.
    play(demo, variant, listings, signal).catch(() => signal.aborted || demo.change({ scene: undefined }));
    return () => controller.abort();
  }, [demo, variant, listings, hasMotion()]);
  return demo;
}
