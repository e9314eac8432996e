import { type GameSettings, type HeadlessGame, openGame } from 'minosmith';
import { onTestFinished } from 'vitest';

/** A headless game that is closed when the test ends. */
export async function play(variant: string, settings?: GameSettings): Promise<HeadlessGame> {
  const game = await openGame(variant, settings);
  onTestFinished(() => game.close());
  return game;
}

/** A picture written one row to a line, which a formatter leaves alone. */
export function rows([text]: TemplateStringsArray): string[] {
  return text.trim().split(/\s+/);
}
