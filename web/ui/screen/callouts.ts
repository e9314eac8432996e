// The words over the board: the latest score's labels, and the latest announcements.
import type { Effect } from '../../../core/engine/effects.ts';
import { formatNumber } from '../format.ts';
import { element } from './element.ts';

type Kind = 'score' | 'announce';

const MOST: Readonly<Record<Kind, number>> = { score: 1, announce: 3 };

export class Callouts {
  private shown: { kind: Kind; until: number; words: HTMLElement }[] = [];

  constructor(private readonly root: HTMLElement) {
    root.replaceChildren();
  }

  show(effects: readonly Effect[], now: number): void {
    for (const effect of effects) {
      if (effect.type === 'announce') this.add('announce', effect.text, now + 1600 + 45 * effect.text.length);
      if (effect.type === 'choose') this.add('announce', `Chosen: ${effect.label}`, now + 2500);
      if (effect.type === 'score' && effect.labels.length > 0) {
        const points = effect.points > 0 ? `\n+${formatNumber(effect.points)}` : '';
        this.add('score', effect.labels.join('\n') + points, now + 1400);
      }
    }
    if (this.shown.length === 0) return;
    this.shown = this.shown.filter(({ until, words }) => {
      if (until <= now) words.remove();
      return until > now;
    });
  }

  private add(kind: Kind, text: string, until: number): void {
    const words = this.root.appendChild(element('p', kind, text));
    this.shown.push({ kind, until, words });
    for (const old of this.shown.filter((each) => each.kind === kind).slice(0, -MOST[kind])) old.until = 0;
  }
}
