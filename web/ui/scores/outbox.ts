// Finished runs. Each is stored before it is sent, and stays until the server has judged it.
import type { RunReply, Ticket, WaitingReply } from '../../../core/api/scores.ts';
import type { Replay } from '../../../core/replay/replay.ts';
import { type ApiError, ask } from '../../game/api.ts';
import { inTurn, loadAccount, refreshPlayer } from '../account/account.ts';
import { Observable } from '../hooks.ts';
import { type KeptRun, storageRoot, storesAt } from './stored.ts';

export type Fate =
  | { state: 'sent'; reply: RunReply }
  | { state: 'checking'; progress: number | null }
  | { state: 'refused' | 'held'; reason: string }
  | { state: 'waiting'; reason: string; stored: boolean };

const WAIT = { waitSeconds: 2 };
const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 60_000;

/** By ticket, for the runs that this page has tried to send. */
export const fates = new Observable<Record<string, Fate | undefined>>({});
const shelf = storesAt(storageRoot()).runs;
const unstored = new Set<string>();
/** The server has these, and is being asked about them. */
const followed = new Set<string>();
/** The runs whose verdict this page has yet to hear. Another tab may send one, and take it off the shelf. */
const awaited = new Map<string, KeptRun>();
let sending: Promise<boolean> = Promise.resolve(true);
let timer: ReturnType<typeof setTimeout> | undefined;
let delayMs = FIRST_DELAY_MS;

/** A slow run is followed apart from the others, so that it holds none of them back. */
async function follow(run: KeptRun): Promise<void> {
  const { ticket } = run.request;
  followed.add(ticket);
  try {
    while (!hear(run, await ask('GET', `api/runs/${ticket}?rows=players`, undefined, WAIT)));
  } catch {
    // Sending it again gets a verdict, or gives the server a run that it has lost.
    timer = setTimeout(sendRuns, FIRST_DELAY_MS);
  }
  followed.delete(ticket);
}

/** True once the run has its score. */
function hear({ request: { ticket } }: KeptRun, reply: RunReply | WaitingReply): boolean {
  if ('waiting' in reply) {
    fates.change({ [ticket]: { state: 'checking', progress: reply.progress } });
    return false;
  }
  shelf.remove(ticket);
  awaited.delete(ticket);
  fates.change({ [ticket]: { state: 'sent', reply } });
  if (reply.coins > 0) inTurn(refreshPlayer).catch(() => {});
  return true;
}

function isPassing({ status }: ApiError): boolean {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

/** Another player's run, a banned one's or a hidden mod's: a recovery code or the host may yet let it in. */
function mayYetCount(status: number | undefined, expiresAt: number): boolean {
  return status === 403 && expiresAt >= Date.now();
}

/** A game that was left has no verdict to show. Once the server has it, the runs that build on it wait there. */
async function sendLeft({ key = '', request, expiresAt }: KeptRun): Promise<ApiError | undefined> {
  const error = await ask('POST', 'api/runs', request, WAIT).then(
    () => undefined,
    (thrown: ApiError) => thrown,
  );
  if (error && isPassing(error)) return error;
  if (!mayYetCount(error?.status, expiresAt)) shelf.remove(key);
}

/** Gives the error if the run is to be tried again soon. */
async function send(run: KeptRun): Promise<ApiError | undefined> {
  const { request, expiresAt } = run;
  const { ticket } = request;
  try {
    if (!hear(run, await ask('POST', 'api/runs?rows=players', request, WAIT))) void follow(run);
  } catch (thrown) {
    const error = thrown as ApiError;
    const { status, message } = error;
    if (isPassing(error)) return error;
    if (!mayYetCount(status, expiresAt)) {
      shelf.remove(ticket);
      awaited.delete(ticket);
    }
    fates.change({ [ticket]: { state: error.code === 'hidden' ? 'held' : 'refused', reason: message } });
  }
}

async function sendAll(): Promise<boolean> {
  clearTimeout(timer);
  if (shelf.all().length + awaited.size === 0 || (await loadAccount()).site === null) return true;
  const kept = shelf.all();
  for (const run of kept) if (!run.request.left) awaited.set(run.request.ticket, run);
  const runs = [...kept.filter(({ request }) => request.left), ...awaited.values()];
  let failure: ApiError | undefined;
  // Oldest first, as coins are paid in order of time.
  for (const run of runs.sort((a, b) => a.endedAt - b.endedAt)) {
    const { ticket } = run.request;
    if (followed.has(ticket)) continue;
    // A 500 may be that one run's doing, so it does not hold back the others.
    const error = failure && failure.status !== 500 ? failure : await (run.request.left ? sendLeft : send)(run);
    if (!error) continue;
    failure = error;
    if (run.request.left) continue;
    const reason = error.status === 0 ? 'The server cannot be reached.' : 'The server cannot take it just now.';
    fates.change({ [ticket]: { state: 'waiting', reason, stored: !unstored.has(ticket) } });
  }
  if (failure) timer = setTimeout(sendRuns, Math.max(delayMs, failure.retryAfterMs));
  delayMs = failure ? Math.min(2 * delayMs, LONGEST_DELAY_MS) : FIRST_DELAY_MS;
  return !failure || failure.status === 500;
}

/** Sends what is waiting, and goes on trying by itself while the server cannot take it. False if it can take none. */
export function sendRuns(): Promise<boolean> {
  sending = sending.then(sendAll, sendAll);
  return sending;
}

type Played = Pick<Replay, 'hash' | 'saved' | 'frames' | 'log'> & { handling?: Partial<Replay['handling']> };

function keptRun({ id, expiresAt }: Ticket, { hash, handling = {}, saved, frames, log }: Played, left?: true): KeptRun {
  const base64 = btoa(Array.from(log, (byte) => String.fromCharCode(byte)).join(''));
  return { endedAt: Date.now(), expiresAt, request: { ticket: id, hash, handling, saved, left, frames, log: base64 } };
}

export function submitRun(ticket: Ticket, played: Played): void {
  const run = keptRun(ticket, played);
  awaited.set(ticket.id, run);
  if (!shelf.put(ticket.id, run)) unstored.add(ticket.id);
  forgetLeft(ticket);
  void sendRuns();
}

function forgetLeft({ id }: Ticket): void {
  for (const { key, request, builtOn } of shelf.all()) if (key && !builtOn && request.ticket === id) shelf.remove(key);
}

/** A game is about to begin from what is saved now. Its proof must stay, even if another tab plays on from there. */
export function buildOnUnfinished(): void {
  for (const run of shelf.all()) if (run.key && !run.builtOn) shelf.put(run.key, { ...run, builtOn: true });
}

/** Keeps a game as far as its last save, in case it is left, so that the next game can still be ranked. */
export function keepUnfinished(ticket: Ticket, played: Played): void {
  const key = `${ticket.id}-${played.frames}-${played.log.length}`;
  forgetLeft(ticket);
  shelf.put(key, { ...keptRun(ticket, played, true), key });
}

addEventListener('online', sendRuns);
// Sending a run again gets the verdict that the other tab got.
addEventListener('storage', ({ key, newValue }) => {
  if (newValue === null && awaited.has(key?.split(':').at(-1) ?? '')) void sendRuns();
});
void sendRuns();
