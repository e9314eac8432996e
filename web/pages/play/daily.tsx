// Playing a day's challenge: `?screen=challenge` is today's, and `&date=` names another.
import type { JSX } from 'preact';
import type { DailyPage, TryReply } from '../../../core/api/daily.ts';
import { messageOf } from '../../../core/errors.ts';
import { unpin } from '../../../core/match/stacks.ts';
import { ask, statusOf } from '../../game/api.ts';
import { loadPlugin } from '../../game/server.ts';
import { account, inTurn, refreshPlayer } from '../../ui/account/account.ts';
import type { Query } from '../../ui/address.ts';
import { boardTitle, dayAddress, UNRANKED_TRY } from '../../ui/scores/score-format.ts';
import type { SpareTicket } from '../../ui/scores/stored.ts';
import type { Choice } from './choice.ts';
import { Loading } from './page.tsx';
import type { Entry, TicketSource } from './ranked.ts';
import { NO_COOKIE, UNREACHABLE } from './tickets.ts';

/** One ticket serves every restart, until a game is finished on it. */
class Tries implements TicketSource {
  private entry: Promise<Entry> | undefined;

  constructor(private readonly date: string) {}

  take(): Promise<Entry> {
    this.entry ??= inTurn(() => this.fetch()).catch((error) => {
      this.entry = undefined;
      const reason = statusOf(error) === 0 ? UNREACHABLE : messageOf(error);
      return `${reason} Your ranked try is not used up.`;
    });
    return this.entry;
  }

  spend(): void {
    this.entry = Promise.resolve(UNRANKED_TRY.tried);
  }

  private async fetch(): Promise<SpareTicket | string> {
    const reply = await ask<TryReply>('POST', 'api/daily', { date: this.date }, { limitMs: 8000 });
    if (!reply.ticket) return UNRANKED_TRY[reply.unranked];
    if (!account.value.player) await refreshPlayer();
    const { player } = account.value;
    return player ? { ...reply.ticket, player: player.id } : NO_COOKIE;
  }
}

function whyUnranked({ stopped, leftMs, mine }: DailyPage): string | undefined {
  if (stopped) return stopped.message;
  if (leftMs === 0) return UNRANKED_TRY.late;
  return mine ? UNRANKED_TRY.tried : undefined;
}

async function choiceOf(day: DailyPage, path: string): Promise<Choice> {
  const { date, board, rulesVersion, seed } = day;
  const plugins = await Promise.all(board.plugins.map(({ hash }) => loadPlugin(hash)));
  const unranked = whyUnranked(day);
  return {
    stack: unpin({ ...board, rulesVersion }, plugins),
    title: `Daily: ${boardTitle(board)}`,
    seed,
    bot: false,
    unranked,
    tickets: new Tries(date),
    daily: date,
    from: dayAddress(date),
    async newer() {
      const now = await ask<DailyPage>('GET', path);
      return now.date === date && whyUnranked(now) === unranked ? undefined : choiceOf(now, path);
    },
  };
}

async function chooseDay(date: string | undefined): Promise<Choice> {
  const path = `api/daily?limit=1${date ? `&date=${encodeURIComponent(date)}` : ''}`;
  const day = await ask<DailyPage>('GET', path);
  if (day.stopped) throw new Error(day.stopped.message);
  return choiceOf(day, path);
}

export function ChallengePage({ query: { date } }: { query: Query }): JSX.Element {
  return <Loading choose={() => chooseDay(date)} inputs={[date]} />;
}
