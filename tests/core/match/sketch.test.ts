import { expect, test } from 'vitest';
import { Bot } from '../../../core/bot/bot.ts';
import { applyChange, Sketcher, viewOfSketch } from '../../../core/match/sketch.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { openCatalogue } from '../../../host/plugins/catalogue.ts';

const looks = ({ cells, styles, piece }) => ({
  cells: [...cells].map((style) => styles[style]?.color),
  piece: piece?.cells.map(({ x, y, color }) => [x, y, color]),
});

test.each(['guideline', 'guideline+pentominoes+board:width=15', 'capsules'])(
  'the changes to a sketch add up to the board of %s, in few bytes',
  (variant) => {
    const session = new Session(sandbox(), resolveVariant(variant, openCatalogue().plugins), { seed: 1 });
    const [bot, sketcher] = [new Bot(session, { framesPerPiece: 30 }), new Sketcher()];
    let sketch;
    let bytes = 0;
    while (session.frame < 900 && !session.result) {
      bot.step();
      if (session.frame % 15 !== 0) continue;
      const json = JSON.stringify(sketcher.change(session));
      bytes += json.length;
      if (json !== '0') sketch = applyChange(sketch, JSON.parse(json));
      expect(looks(viewOfSketch(sketch))).toEqual(looks(session.view()));
      expect(sketcher.change(session)).toBe(0);
    }
    expect(bytes / (session.frame / 60)).toBeLessThan(1000);
  },
);
