import { definePlugin, type Game } from 'minosmith/plugin';

const options = { seconds: { label: 'Seconds until a piece vanishes', default: 0, min: 0, max: 30, step: 0.5 } };

function hide(game: Game<typeof options>): void {
  game.setRules({ fadeAfter: game.options.seconds * 60 });
}

export default definePlugin({
  id: 'invisible',
  name: 'Invisible',
  description: 'Pieces vanish once they lock, so you play the stack from memory.',
  category: 'Challenge',
  options,
  // The ghost would give the stack away.
  rules: { ghost: false },
  setup(_event, game) {
    hide(game);
  },
  topOut(_event, game) {
    game.setRules({ fadeAfter: undefined });
    // This runs only if another plugin saves the game.
    game.after(0, () => hide(game));
  },
});
