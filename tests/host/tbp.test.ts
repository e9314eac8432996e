import { expect, onTestFinished, test, vi } from 'vitest';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { BotProcess } from '../../host/tbp/process.ts';
import { playOutsideBot } from '../../host/tbp/solo.ts';
import { plugin } from '../support/files.ts';
import { BOT, move } from '../support/tbp.ts';

/** Gives the notes for the user. */
async function play(session: Session, command: string, pieces: number, thinkMs = 0) {
  const notes: string[] = [];
  const goOn = () => !session.result && session.game.stats.pieces < pieces;
  await playOutsideBot(session, { command, timeoutSeconds: 60, thinkMs }, goOn, (note) => notes.push(note));
  return notes;
}

function open(variant: string): Session {
  const session = new Session(sandbox(), resolveLocal(variant), { seed: 1 });
  onTestFinished(() => session.close());
  return session;
}

/** What is sent to the bot from now on. */
function overhear() {
  const sent: { type: unknown; at: number }[] = [];
  const { send } = BotProcess.prototype;
  const spy = vi.spyOn(BotProcess.prototype, 'send').mockImplementation(function (this: BotProcess, message) {
    sent.push({ type: message.type, at: performance.now() });
    send.call(this, message);
  });
  onTestFinished(() => spy.mockRestore());
  return sent;
}

/** A wall that a piece can only pass over before it falls. */
const walled = (rules: string) =>
  `guideline+${plugin(
    'wall',
    `ready(_, game) {
      for (let y = 0; y < 8; y++) game.board.set(2, y, { color: '#888' });
      game.queue = [{ id: 'O' }, { id: 'O' }, { id: 'O' }];
    }`,
  )}+custom:${rules}`;
const suggesting = (...moves) => `${BOT} '${JSON.stringify(moves)}'`;

test('its time to think lies between each start or play and the next suggest', async () => {
  const sent = overhear();
  await play(open('guideline'), BOT, 2, 80);
  const [start, first, played, second] = sent.filter(({ type }) => /^(start|play|suggest)$/.test(String(type)));
  expect([start, first, played, second].map(({ type }) => type)).toEqual(['start', 'suggest', 'play', 'suggest']);
  expect(Math.min(first.at - start.at, second.at - played.at)).toBeGreaterThanOrEqual(80);
});

test('a bot that has found nothing yet is asked again, and plays the same game', async () => {
  const [slow, quick] = [open('guideline'), open('guideline')];
  expect(await play(slow, `${BOT} slow`, 6)).toEqual([]);
  await play(quick, BOT, 6);
  expect(slow.game.stats.pieces).toBe(6);
  expect(slow.log.bytes).toEqual(quick.log.bytes);
});

test('the built-in bot places what gravity keeps from its move, and the outside bot starts again', async () => {
  const sent = overhear();
  const session = open(walled('gravity=instant'));
  const notes = await play(session, suggesting(move('O', 'north', 0, 0)), 2);
  expect(session.game.stats.pieces).toBe(2);
  expect(notes).toEqual([
    expect.stringMatching(/did not place piece 1\. Gravity.*custom:gravity=1/),
    expect.stringMatching(/did not place 2 pieces/),
  ]);
  expect(sent.map(({ type }) => type).join(' ')).toBe('rules start suggest stop start suggest stop quit');
});

test('with the gravity that the note advises, the same move is played', async () => {
  const session = open(walled('gravity=1'));
  expect(await play(session, suggesting(move('O', 'north', 0, 0)), 1)).toEqual([]);
  expect(session.state.board.picture().at(-1)).toBe('###.......');
});

test('a move in mid-air is an error under instant gravity too', async () => {
  const playing = play(open(walled('gravity=instant')), suggesting(move('O', 'north', 6, 5)), 1);
  await expect(playing).rejects.toThrow(/only unreachable moves/);
});

test('a piece that locks on its way to a tuck is counted, and the game goes on', async () => {
  const ledge = plugin(
    'ledge',
    `ready(_, game) {
      game.setRules({ lockDelay: 0 });
      game.board.set(0, 2, { color: '#888' });
      game.queue = [{ id: 'O' }, { id: 'O' }];
    }`,
  );
  const notes = await play(open(`nes+${ledge}`), suggesting(move('O', 'north', 0, 0), move('O', 'north', 7, 0)), 2);
  expect(notes).toEqual([expect.stringMatching(/piece 1\..*lock delay/), expect.stringMatching(/not place 1 piece\./)]);
});

test.for([
  ['the piece in play', 'T', '', 1],
  ['the piece that hold brings', 'O', '', 1],
  ['one that a plugin then spawns elsewhere', 'O', 'spawn({ piece }) { piece.x += 2; }', 2],
] as const)('the route for %s is searched for no more often than it must be', async ([, type, hook, searches]) => {
  const dealer = plugin('dealer', `ready(_, game) { game.queue = [{ id: 'T' }, { id: 'O' }]; }, ${hook}`);
  const session = new Session(sandbox(), resolveLocal(`guideline+${dealer}`), { seed: 1 });
  const speculate = vi.spyOn(session, 'speculate');
  const command = `${BOT} '${JSON.stringify([move(type, 'north', 1, 0)])}'`;
  await play(session, command, 1);
  session.close();
  expect(session.state.board.picture()).toEqual(
    type === 'T' ? ['.#........', '###.......'] : ['.##.......', '.##.......'],
  );
  expect(speculate).toHaveBeenCalledTimes(searches);
});
