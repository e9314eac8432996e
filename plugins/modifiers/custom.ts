import { definePlugin, type Rules } from 'minosmith/plugin';

const SAME = 'unchanged';
const FRAMES = [...Array(61).keys(), 90, 120, 180, 300, 600];
const ROWS_A_SECOND = [0, 0.25, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30, 60, 120, 180, 300];

const choice = (label: string, values: (string | number)[]) => ({
  label,
  default: SAME,
  choices: [SAME, ...values.map(String)],
});

/** The rules that each choice stands for. */
const RULES = {
  gravity: (value) => ({ gravity: value === 'instant' ? 20 : Number(value) / 60 }),
  lockDelay: (value) => ({ lockDelay: Number(value) }),
  lockReset: (value) => ({ lockReset: value as Rules['lockReset'] }),
  spawnDelay: (value) => ({ spawnDelay: Number(value) }),
  clearDelay: (value) => ({ clearDelay: Number(value) }),
  previews: (value) => ({ previews: Number(value) }),
  hold: (value) => ({ hold: value !== 'off', endlessHold: value === 'endless' }),
  ghost: (value) => ({ ghost: value === 'on' }),
} satisfies Record<string, (value: string) => Partial<Rules>>;

const clock = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

export default definePlugin({
  id: 'custom',
  name: 'Custom rules',
  description: 'Set the gravity, delays, previews, hold, ghost and a time limit of any game, with no code to write.',
  howTo: 'Play by the rules that you chose. All else is as the game has it.',
  category: 'Challenge',
  base: 'guideline',
  options: {
    gravity: choice('Gravity, in rows a second', [...ROWS_A_SECOND, 'instant']),
    lockDelay: choice('Frames before a landed piece locks', FRAMES),
    lockReset: choice('What restarts that wait', ['move', 'step', 'none']),
    spawnDelay: choice('Frames between pieces', FRAMES),
    clearDelay: choice('Frames that a clear takes', FRAMES),
    previews: choice('Previews', [...Array(15).keys()]),
    hold: choice('Hold', ['off', 'on', 'endless']),
    ghost: choice('Ghost', ['off', 'on']),
    seconds: { label: 'Time limit in seconds (0 for none)', default: 0, min: 0, max: 3600, step: 1 },
  },
  setup(_event, game) {
    for (const name of Object.keys(RULES) as (keyof typeof RULES)[]) {
      if (game.options[name] !== SAME) game.setRules(RULES[name](game.options[name]));
    }
    let left = game.options.seconds;
    if (left === 0) return;
    game.show('Time limit', clock(left));
    game.every(60, () => {
      game.show('Time limit', clock(--left));
      // Not a win, or running out of time would complete a sprint.
      if (left === 0) game.end('lost', 'Time is up');
    });
  },
});
