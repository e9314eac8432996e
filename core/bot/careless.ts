// Plays a rehearsal badly, to see which of the numbers on the screen lead to a loss.
import type { Result, State } from '../engine/state.ts';
import { type Move, playOut } from './moves.ts';
import type { Rehearsal } from './rehearsal.ts';
import { changeOf, isBuiltInStat, readScoreboard, type Warnings } from './scoreboard.ts';

const MOST_MOVES = 500;
const IDLE_FRAMES = 130;

/** Any other loss is by a rule of the plugins' own. */
export const isTopOutOrFault = ({ reason }: Result): boolean =>
  ['blocked', 'lockedOut', 'overflow', 'fault'].includes(reason);

export function anyMove({ menu, inPlay, actions, board }: State, random: () => number): Move {
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)];
  if (menu) return { kind: 'answer', choice: pick(menu.choices).id };
  if (!inPlay) return { kind: 'press', taps: [pick(actions), pick(actions), pick(actions)] };
  const steps = Array<string>(Math.floor(random() * (board.width / 2 + 1))).fill(pick(['left', 'right']));
  return { kind: 'place', taps: [pick(['rotateCw', 'rotateCcw', 'softDrop']), ...steps] };
}

function clocksOf(rehearsal: Rehearsal): string[] {
  const session = rehearsal.enter(rehearsal.start);
  const { state } = session;
  const [{ journey }, fields, before] = [state, new Map(state.display.fields), readScoreboard(state)];
  let changed: string[] = [];
  for (let frames = 0; frames < IDLE_FRAMES && !rehearsal.isSpent; frames += 10) {
    session.tick(10);
    if (state.journey !== journey || state.chain || state.result) break;
    const after = readScoreboard(state);
    const labels = [...state.display.fields].filter(([label, value]) => `${fields.get(label)}` !== `${value}`);
    changed = [
      ...labels.map(([label]) => `:${label}`),
      ...[...after.keys()].filter((name) => changeOf(name, before, after)),
    ];
  }
  return changed;
}

export function playCarelessly(rehearsal: Rehearsal, random: () => number): Warnings {
  const idle = new Set(clocksOf(rehearsal));
  const session = rehearsal.enter(rehearsal.start);
  const { state } = session;
  const first = readScoreboard(state);
  const changes = new Map<string, number>();
  let [before, after, moves] = [first, first, 0];
  for (; moves < MOST_MOVES && !state.result && !rehearsal.isSpent; moves++) {
    playOut(session, anyMove(state, random), state.inPlay ? 0 : state.frame + 20);
    [before, after] = [after, readScoreboard(state)];
    for (const name of after.keys()) if (changeOf(name, before, after)) changes.set(name, (changes.get(name) ?? 0) + 1);
  }
  const { result } = state;
  const outcome = result?.outcome;
  const lives = new Map<string, number>();
  for (const [name, times] of changes) {
    if (isBuiltInStat(name) || idle.has(name)) continue;
    const endedIt = result && !isTopOutOrFault(result) && changeOf(name, before, after) !== 0;
    const direction = Math.sign(changeOf(name, first, after));
    if (outcome === 'lost' && direction !== 0 && (endedIt || after.get(name) === 0)) lives.set(name, direction);
    // What comes of any move at all is no sign of skill.
    else if (times > moves / 2 && outcome !== 'won') idle.add(name);
  }
  return { idle, lives };
}
