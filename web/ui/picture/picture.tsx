// A game as it looks in play. No sandbox opens.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useSize } from '../../draw/size.ts';
import { useSeen } from '../seen.ts';
import { Drawn, type Scene, viewOfPicture } from './drawn.tsx';
import { loadPicture, type Subject } from './load.ts';

interface Props {
  /** What to ask the server for. */
  of?: Subject;
  /** With this, the server is not asked. */
  scene?: Scene;
  /** Without one, it is left out of what a screen reader says. */
  label?: string;
  /** Shown if the server has no picture. */
  children?: ComponentChildren;
}

/** It fills the box that its styles give it, and is asked for once that is near the window. */
export function GamePicture({ of, scene: given, label, children = 'No picture' }: Props): JSX.Element {
  const box = useRef<HTMLSpanElement>(null);
  const [room, isSeen] = [useSize(box), useSeen(box)];
  const key = JSON.stringify(of);
  const [loaded, setLoaded] = useState<{ key: string; answered: boolean; scene?: Scene }>();
  const current = loaded?.key === key ? loaded : undefined;
  const isWanted = isSeen && !given;
  useEffect(() => {
    if (!of || !isWanted || current?.answered) return;
    const controller = new AbortController();
    const { signal } = controller;
    // One that fails is asked for again when it next comes into the window.
    void loadPicture(of, signal)
      .catch(() => undefined)
      .then((reply) => {
        const scene = reply?.picture ? { view: viewOfPicture(reply.picture), skin: reply.skin } : undefined;
        if (!signal.aborted) setLoaded({ key, answered: reply !== undefined, scene });
      });
    return () => controller.abort();
  }, [key, isWanted]);
  const scene = given ?? current?.scene;
  const state = scene ? 'drawn' : current ? 'none' : 'loading';
  const named = label && scene ? ({ role: 'img', 'aria-label': label } as const) : { 'aria-hidden': true };
  return (
    <span class="picture" ref={box} data-state={state} {...named}>
      {scene && room.width > 0 && <Drawn {...scene} room={room} />}
      {state === 'none' && children}
    </span>
  );
}
