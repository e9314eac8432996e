import { definePlugin } from 'minosmith/plugin';

const NAMES = ['Ember', 'Frost', 'Moss', 'Dusk'];

export default definePlugin({
  id: 'teams',
  name: 'Teams',
  description: 'Players fight in teams: garbage goes only to the other side, and the last team standing wins.',
  category: 'Versus',
  use: ['versus'],
  options: {
    teams: { label: 'Teams', default: 2, min: 2, max: NAMES.length, step: 1 },
    team: { label: 'Team (0 goes by seat)', default: 0, min: 0, max: NAMES.length, step: 1 },
    seat: { label: 'Seat (the room fills this in)', default: 0, min: 0, max: 98, step: 1 },
  },
  setup(_event, game) {
    const { teams, team, seat } = game.options;
    // A room reads this stat to choose targets and to tell when a round is over.
    game.stats.team = team || (seat % teams) + 1;
    game.show('Team', NAMES[game.stats.team - 1]);
  },
});
