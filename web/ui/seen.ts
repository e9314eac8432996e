import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** Whether an element is in the window or near it. With `stays`, whether it ever has been. */
export function useSeen(element: RefObject<Element>, stays = false): boolean {
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => {
        const { isIntersecting } = changes[changes.length - 1];
        setSeen(isIntersecting);
        if (isIntersecting && stays) observer.disconnect();
      },
      { rootMargin: '300px' },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return isSeen;
}
