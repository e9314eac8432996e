import type { Drawing } from 'minosmith/plugin';
import type { Move } from './boss-fight.ts';

const DARK = '#1a1424';
const MOUTH_HEIGHTS = { calm: 0.25, windingUp: 1.1, staggered: 0.1 };

/** For a side panel. It rears up before a strike. */
export function faceOf({ mood, isEnraged }: Move): Drawing[] {
  const y = mood === 'windingUp' ? 2 : 1;
  const skin = isEnraged ? '#e5484d' : '#8e6fd8';
  const eyeHeight = mood === 'staggered' ? 0.15 : 0.7;
  const parts: Drawing[] = [
    { rect: [1, y, 4, 3.5], fill: skin },
    { rect: [1, y + 3.4, 0.8, 1], fill: skin },
    { rect: [4.2, y + 3.4, 0.8, 1], fill: skin },
    { rect: [1.7, y + 2.1, 0.8, eyeHeight], fill: DARK },
    { rect: [3.5, y + 2.1, 0.8, eyeHeight], fill: DARK },
    { rect: [1.9, y + 0.5, 2.2, MOUTH_HEIGHTS[mood]], fill: DARK },
  ];
  return parts.map((part, index) => ({ ...part, id: `face ${index}`, glide: 12 }));
}
