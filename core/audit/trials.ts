// The games of an audit. Each is seeded, so a check that fails once fails again.

import { Bot } from '../bot/bot.ts';
import type { Effect } from '../engine/effects.ts';
import { type Saved, SUBFRAMES } from '../engine/state.ts';
import { createRandom, streamSeed } from '../random.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { LoadedPlugin } from '../stack/manifest.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Steps } from '../steps.ts';
import { type Heaviness, heavinessOf } from '../timeline/heaviness.ts';
import type { Input } from '../timeline/log.ts';
import { Session } from '../timeline/session.ts';
import { Transcript } from './transcript.ts';

/** 'mixed' is the bot for a while and then random keys, which so meet a game that is under way. */
export type TrialPlayer = 'bot' | 'random' | 'mixed' | 'idle';

export interface Trial {
  player: TrialPlayer;
  seed: number;
  frames: number;
  /** Its part of the time that an audit may take. */
  timeShare: number;
}

export const MINUTE = 3600;
/** Enough to play by the rules, and light enough to get far into a game. */
const STRENGTH = 2;
const MESSAGES_A_FRAME = 4;
const MOST_MESSAGES = 500;
/** No frame passes while a menu is open, so this ends a game that is all menus. */
const MOST_ANSWERS = 2000;

export const TRIALS: readonly Trial[] = [
  { player: 'bot', seed: 1, frames: 1.25 * MINUTE, timeShare: 0.4 },
  ...[2, 3, 4, 5].map((seed): Trial => ({ player: 'random', seed, frames: MINUTE, timeShare: 0.075 })),
  { player: 'mixed', seed: 6, frames: MINUTE, timeShare: 0.2 },
  { player: 'idle', seed: 7, frames: 5 * MINUTE, timeShare: 0.1 },
];

/** Presses and releases every button, the plugins' own too, at any moment of a frame. */
export function masher(session: Session, stream = '#audit'): () => void {
  const random = createRandom(streamSeed(session.seed, stream));
  const { state } = session;
  return () => {
    while (random() < 0.3) {
      const action = state.actions[Math.floor(random() * state.actions.length)];
      const down = !state.keys.has(action);
      // Rare drops leave a piece time to slide and turn along the stack.
      if (down && action === 'hardDrop' && random() < 0.7) continue;
      session.apply({ kind: 'key', action, down, time: session.frame * SUBFRAMES + Math.floor(random() * SUBFRAMES) });
    }
  };
}

/** A function that makes one frame's inputs. */
function playerFor(session: Session, { player, frames }: Pick<Trial, 'player' | 'frames'>): () => void {
  if (player === 'idle') return () => {};
  const [bot, mash] = [new Bot(session, { strength: STRENGTH }), masher(session)];
  const botUntil = { bot: Infinity, mixed: frames / 4, random: 0 }[player];
  return () => (session.frame < botUntil ? bot.act() : mash());
}

/** False where a match hook may stop or change the message, so that `receive` would never see it as it was sent. */
function arrivesAsSent({ entries }: Stack, { plugin: id, to }: Extract<Effect, { type: 'send' }>): boolean {
  const routes = ({ manifest }: LoadedPlugin): boolean => manifest.id === id && 'match.route' in manifest.hooks;
  return to !== 'match' && !entries.some(({ plugin }) => routes(plugin));
}

export interface PlayedTrial {
  /** Closed. */
  session: Session;
  transcript: Transcript;
  cutShort: boolean;
  heaviness: Heaviness;
}

export function* playTrial(
  sandbox: Sandbox,
  stack: Stack,
  trial: Omit<Trial, 'timeShare'>,
  isLate: () => boolean,
  saved?: Saved,
): Steps<PlayedTrial> {
  const transcript = new Transcript();
  const mail: Input[] = [];
  let echoes = trial.player === 'bot' ? 0 : MOST_MESSAGES;
  const listener = (effect: Effect): void => {
    transcript.hear(effect);
    // What a plugin sends comes back as if from a rival, so that `receive` is tried too.
    if (effect.type === 'send' && arrivesAsSent(stack, effect) && echoes-- > 0)
      mail.push({ kind: 'message', plugin: effect.plugin, sender: 1, message: effect.message });
  };
  const session = new Session(sandbox, stack, { seed: trial.seed, saved, listener });
  try {
    const opened = session.work;
    yield;
    const act = playerFor(session, trial);
    const random = createRandom(streamSeed(trial.seed, '#menus'));
    let answers = 0;
    const unfinished = (): boolean => session.result === null && session.frame < trial.frames && answers < MOST_ANSWERS;
    while (unfinished() && !isLate()) {
      for (const message of mail.splice(0, MESSAGES_A_FRAME)) session.input(message);
      const choices = session.state.menu?.choices;
      if (choices) {
        answers++;
        session.choose(choices[Math.floor(random() * choices.length)].id);
      } else act();
      session.tick();
      yield;
    }
    return {
      session,
      transcript,
      cutShort: unfinished(),
      heaviness: heavinessOf(opened, session.work, session.frame),
    };
  } finally {
    session.close();
  }
}
