// Every stack of shipped plugins either plays or is refused at load. The stacks come from the catalogue,
// so a new plugin is covered as soon as it is added.
import { describe, expect, test } from 'vitest';
import { Bot } from '../../core/bot/bot.ts';
import { formatFault, Refusal } from '../../core/errors.ts';
import { createRandom, streamSeed } from '../../core/random.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';
import { resolveLocal, shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { SEED } from '../support/seed.ts';

const manifests = [...shippedCatalogue().plugins.values()].map(({ manifest }) => manifest).filter(({ skin }) => !skin);
const idsOf = (wanted) => manifests.filter(wanted).map(({ id }) => id);
const games = idsOf(({ playable }) => playable);
const parts = idsOf(({ playable, base }) => !playable || base);
const modifiers = idsOf(({ id, role }) => parts.includes(id) && !role);
const wholeGames = games.filter((id) => !parts.includes(id));

const cross = (lefts, rights) => lefts.flatMap((left) => rights.map((right) => `${left}+${right}`));

/** Random input seldom clears anything by itself, and clears are where most plugins act. */
function fillRow(session, y) {
  const { board } = session.state;
  const gaps = Array.from({ length: board.width }, (_, x) => x).filter((x) => !board.get(x, y));
  session.arrange({ cells: gaps.map((x) => ({ x, y, cell: { color: '#808080' } })) });
}

function playAtRandom(session, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const { actions, rules } = session.state;
  const steering = actions.filter((action) => action !== 'hardDrop');
  for (let turn = 0; turn < 12 && !session.result; turn++) {
    while (session.state.menu && !session.result) session.choose(pick(session.state.menu.choices).id);
    if (turn % 4 === 3) fillRow(session, pick([0, 1, 2]));
    for (let n = 0; n < 3; n++) session.tap(pick(steering));
    const way = pick(['left', 'right']);
    for (let n = random() * rules.width * 0.6; n >= 1; n--) session.tap(way);
    session.tap('hardDrop');
    session.press('softDrop');
    session.tick(rules.hardDrop === 'lock' ? 30 : 90);
    session.release('softDrop');
  }
}

function playWell(session) {
  const bot = new Bot(session);
  while (!session.result && session.game.stats.pieces < 15 && session.frame < 3000) bot.step();
}

/** Why the stack does not open, or null if it does. */
function refusalOf(variant) {
  try {
    new Session(sandbox(), resolveLocal(variant), { seed: 1 }).close();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Returns 'played', 'refused', or what went wrong. */
function attempt(variant, player) {
  const seed = streamSeed(SEED, variant) >>> 0;
  let session: Session;
  try {
    session = new Session(sandbox(), resolveLocal(variant), { seed });
  } catch (error) {
    // A reason for a player is whole sentences, with no name from the code in them.
    const readable = error instanceof Refusal && / .*\.$/.test(error.message) && !/\w\.[a-z]/.test(error.message);
    return readable ? 'refused' : `${variant}: ${error}`;
  }
  const endedAtOnce = session.result;
  player(session, createRandom(seed));
  const fault = session.result?.fault;
  session.close();
  if (fault) return `${variant} (seed ${seed}): ${formatFault(fault)}`;
  return endedAtOnce ? `${variant}: over before the first move (${endedAtOnce.reason})` : 'played';
}

/** `share` is the least part of them that must play, so that refusing them cannot pass. Gives those that played. */
async function expectAllSound(variants, share, player = playAtRandom) {
  const outcomes: string[] = [];
  for (const variant of variants) {
    outcomes.push(attempt(variant, player));
    // Lets closed sandboxes be collected.
    if (outcomes.length % 20 === 0) await new Promise(setImmediate);
  }
  expect(outcomes.filter((outcome) => outcome !== 'played' && outcome !== 'refused')).toEqual([]);
  const played = variants.filter((_, index) => outcomes[index] === 'played');
  expect(played.length / variants.length).toBeGreaterThanOrEqual(share);
  return played;
}

function randomStacks(count, name) {
  const random = createRandom(streamSeed(SEED, name));
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, (_, n) =>
    [pick(games), pick(parts), ...Array.from({ length: 3 + (n % 2) }, () => pick(modifiers))].join('+'),
  );
}

test('every shipped plugin loads, and every game plays by itself', async () => {
  expect(shippedCatalogue().problems).toEqual([]);
  await expectAllSound(games, 1, playWell);
});

test('every piece set plays with every rotation system', async () => {
  const [sets, rotations] = ['pieces', 'rotation'].map((wanted) => idsOf(({ role }) => role === wanted));
  await expectAllSound(cross(cross(['guideline'], sets), rotations), 1);
});

test.each(games)('%s takes every other plugin, or says why not', async (game) => {
  await expectAllSound(cross([game], [...parts, ...wholeGames]), 0.5);
});

// To accept a change: npx vitest run tests/plugins/combinations -t 'are refused' --update
test('only the stacks on record are refused, for the reasons on record', async () => {
  const variants = [...cross(games, [...parts, ...wholeGames]), ...cross(cross(['guideline'], modifiers), modifiers)];
  const byReason = new Map<string, string[]>();
  for (const [index, variant] of variants.sort().entries()) {
    const reason = refusalOf(variant);
    if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), variant]);
    if (index % 20 === 0) await new Promise(setImmediate);
  }
  const entries = [...byReason].map(([reason, stacks]) => `${[reason, ...stacks].join('\n  ')}\n`);
  await expect(entries.sort().join('\n')).toMatchFileSnapshot('combinations.refused.txt');
}, 600_000);

describe('at the extremes', () => {
  // A campaign's stages have their own sizes, and it refuses any other.
  const resizable = wholeGames.filter((id) => id !== 'journey');
  const onBoard = (size) => cross([...resizable, ...cross(['guideline'], parts)], [`board:${size}`]);

  test.each([
    ['width=4', 0.88],
    ['width=15', 0.95],
    ['width=40', 1],
    ['height=1', 0.9],
    ['height=4', 0.93],
    ['width=100,height=200', 1],
  ])('every plugin copes with a board of %s', async (size, share) => {
    await expectAllSound(onBoard(size), share);
  });

  test('a board 2 wide is played by the games whose pieces fit it, and refused by the rest', async () => {
    expect(await expectAllSound(onBoard('width=2'), 0)).toEqual(
      cross(['capsules', 'pairs', 'pillars', 'sweep', 'well'], ['board:width=2']),
    );
  });

  test('every option may take its least and its greatest value', async () => {
    const variants = manifests.flatMap(({ id, playable, options }) =>
      Object.entries(options).flatMap(([name, option]) => {
        const values: unknown[] = 'min' in option ? [option.min, option.max] : [];
        if ('choices' in option) values.push(...(option.choices ?? []));
        if (typeof option.default === 'boolean') values.push(!option.default);
        return values.map((value) => `${playable ? '' : 'guideline+'}${id}:${name}=${JSON.stringify(value)}`);
      }),
    );
    await expectAllSound(variants, 0.95);
  });
});

test('random stacks of several modifiers play', async () => {
  await expectAllSound(randomStacks(150, 'random'), 0.45);
});

test('the bot finds no fault in random stacks either', async () => {
  await expectAllSound(randomStacks(20, 'bot'), 0.3, playWell);
});
