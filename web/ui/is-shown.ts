import { useLayoutEffect, useRef } from 'preact/hooks';

/** Whether the component is still on the screen. A slow answer must not move a player who has gone on to something else. */
export function useIsShown(): () => boolean {
  const isShown = useRef(true);
  useLayoutEffect(
    () => () => {
      isShown.current = false;
    },
    [],
  );
  return () => isShown.current;
}
