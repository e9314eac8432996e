import { definePlugin, type Game } from 'minosmith/plugin';
import { digOut, perks, UPGRADES } from './parts/perks.ts';

const LINES_AN_UPGRADE = 10;
const CHOICES = 3;

let offers = 0;

function showPerks({ show, stats }: Game): void {
  show('Next upgrade', { value: stats.lines % LINES_AN_UPGRADE, max: LINES_AN_UPGRADE });
  show('Points', perks.pay > 1 ? `×${perks.pay}` : null);
  show('Spare lives', perks.lives || null);
  show('Skips', perks.skips || null);
}

/** One menu at a time, so that each offers what still helps after the last. */
function offer(game: Game): void {
  showPerks(game);
  if (offers > (game.stats.upgrades ?? 0) || game.stats.lines < (offers + 1) * LINES_AN_UPGRADE) return;
  offers++;
  const pool = Object.entries(UPGRADES).filter(([, { helps }]) => helps?.(game) ?? true);
  const choices = Array.from({ length: CHOICES }, () => {
    const [[id, { label, description }]] = pool.splice(Math.floor(game.random() * pool.length), 1);
    return { id, label, description };
  });
  game.ask('upgrade', { title: 'Choose an upgrade', choices });
}

export default definePlugin({
  id: 'upgrades',
  name: 'Upgrades',
  description: 'Every ten lines, choose one of three upgrades: more points, slower pieces, a spare life and others.',
  howTo: 'Clear ten lines to choose an upgrade. They add up, so build towards a plan.',
  playable: true,
  base: 'guideline',
  category: 'Challenge',
  conflicts: ['puzzle'],
  actions: { skip: { label: 'Use a skip', key: 'KeyV' } },
  stats: { upgrades: { label: 'Upgrades' } },
  ready(_event, game) {
    if (!game.rules.clearsRows) game.refuse('Upgrades are earned in a game in which full rows clear.');
    game.stats.upgrades = 0;
    showPerks(game);
  },
  settled(_event, game) {
    offer(game);
  },
  choose({ choice }, game) {
    UPGRADES[choice].take(game);
    game.stats.upgrades = (game.stats.upgrades ?? 0) + 1;
    offer(game);
  },
  spawn(_event, game) {
    if (offers > 0) game.setRules({ gravityFactor: perks.calmPieces > 0 ? 0 : perks.speed });
  },
  input({ action, down }, game) {
    if (action !== 'skip' || !down || perks.skips === 0 || !game.piece) return;
    perks.skips--;
    game.piece = null;
    showPerks(game);
  },
  lock() {
    if (perks.calmPieces > 0) perks.calmPieces--;
  },
  clear(event) {
    if (perks.cascade && event.rows.length > 0) event.fall = 'groups';
  },
  score(event) {
    event.points = Math.round(event.points * perks.pay * (event.rows.length >= 3 ? perks.jackpot : 1));
  },
  topOut(event, game) {
    if (perks.lives === 0 || event.cancel || event.reason === 'noPieces') return;
    perks.lives--;
    digOut(game, game.board.height);
    game.announce('Second wind');
    showPerks(game);
    event.cancel = true;
  },
});
