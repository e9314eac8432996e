import { definePlugin, type Game } from 'minosmith/plugin';

type News = { kind: 'knockOut'; boost: number } | { kind: 'thinned'; left: number };

/** A knock-out earns a badge, and all that the loser had. Attacks grow by one step at each of these counts. */
const BOOST_AT = [1, 3, 7, 15];
/** A knock-out goes to the last attacker, if the attack was no longer ago than this. */
const CREDIT_FRAMES = 20 * 60;
/** The pace also rises as the field comes down to each of these. */
const MILESTONES = [50, 25, 10, 5, 2];
const PACE = { factor: 1.25, most: 20 };

// On a board.
let pace = 1;

function quicken(game: Game, why: string): void {
  if (pace === PACE.most) return;
  game.setRules({ gravityFactor: PACE.factor ** pace });
  game.show('Pace', ++pace);
  game.announce(why);
}

// In the match.
interface Fighter {
  badges: number;
  /** In percent. */
  boost: number;
  /** Hundredths of a line, saved up so that a boost counts on small attacks too. */
  spare: number;
  lastHit?: { by: number; frame: number };
}
let fighters: Fighter[];
let left: number;

export default definePlugin({
  id: 'royale',
  name: 'Royale',
  description: 'Up to 99 players, and one survivor. Knock-outs strengthen your attacks, and the pace keeps rising.',
  howTo: 'Be the last one standing. Knock rivals out to take their badges and hit harder.',
  category: 'Matches',
  base: 'guideline',
  use: ['targeting'],
  options: {
    boost: { label: 'Percent more attack for each step of badges', default: 25, min: 0, max: 100, step: 5 },
    seconds: { label: 'Seconds between rises in pace', default: 30, min: 5, max: 600, step: 5 },
  },
  stats: { knockOuts: { label: 'Knock-outs' } },
  ready(_event, game) {
    game.stats.knockOuts = 0;
    game.show('Pace', pace);
    game.every(60 * game.options.seconds, () => quicken(game, 'Faster'));
  },
  receive({ message }, game) {
    const news = message as News;
    if (news.kind === 'thinned') quicken(game, `${news.left} left`);
    else {
      game.stats.knockOuts = (game.stats.knockOuts ?? 0) + 1;
      game.announce(`Knock-out! Attack +${news.boost}%`);
      game.tone(880, 12);
    }
  },
  match: {
    start(_event, match) {
      fighters = match.seats.map(() => ({ badges: 0, boost: 0, spare: 0 }));
      left = fighters.length;
      match.show('Players left', left);
    },
    // `targeting` is earlier in the stack, so `to` has been aimed already.
    route(event, match) {
      if (event.plugin !== 'versus') return;
      const attack = event.message as { lines: number };
      const fighter = fighters[event.from];
      const extra = fighter.spare + attack.lines * fighter.boost;
      fighter.spare = extra % 100;
      event.message = { ...attack, lines: attack.lines + Math.floor(extra / 100) };
      for (const seat of event.to) fighters[seat].lastHit = { by: event.from, frame: match.frame };
    },
    ended({ seat }, match) {
      const { seats } = match;
      match.show('Players left', --left);
      if (seats[seat].result?.outcome === 'won') return;
      match.show('Place', left + 1, seat);
      if (MILESTONES.includes(left)) match.tell('all', { kind: 'thinned', left } satisfies News);

      const { lastHit, badges } = fighters[seat];
      if (!lastHit || match.frame - lastHit.frame > CREDIT_FRAMES || seats[lastHit.by].result) return;
      const victor = fighters[lastHit.by];
      victor.badges += badges + 1;
      victor.boost = match.options.boost * BOOST_AT.filter((count) => victor.badges >= count).length;
      match.show('Badges', victor.badges, lastHit.by);
      match.tell(lastHit.by, { kind: 'knockOut', boost: victor.boost } satisfies News);
    },
  },
});
