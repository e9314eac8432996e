// What a room can learn of a seat's board by opening it, before any match.
import { formatFault, isExpected } from '../errors.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import { statStylesOf } from '../stack/stats.ts';
import { type Seating, Session } from '../timeline/session.ts';
import type { MemberState } from './protocol.ts';

export interface Preview extends Pick<MemberState, 'team' | 'problem'> {
  /** The number of the team, even where that is hidden. */
  side?: number;
}

const LONGEST_TEAM_NAME = 20;

export function previewBoard(sandbox: Sandbox, stack: Stack, seating: Seating): Preview {
  let session: Session | undefined;
  try {
    session = new Session(sandbox, stack, { seed: 1, inRoom: true, seating });
    const fault = session.result?.fault;
    if (fault) return { problem: formatFault(fault) };
    const number = session.game.stats.team;
    if (number === undefined) return {};
    // A game in which all play together hides the stat, as nobody has a side to choose.
    if (statStylesOf(stack).team?.hidden) return { side: number };
    const shown = session.state.display.fields.get('Team');
    return {
      side: number,
      team: { number, name: typeof shown === 'string' ? shown.slice(0, LONGEST_TEAM_NAME) : String(number) },
    };
  } catch (error) {
    if (isExpected(error)) return { problem: error.message };
    throw error;
  } finally {
    session?.close();
  }
}
