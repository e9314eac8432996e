// This page's time in one room: the link to it, and the player's own game.
import { useEffect, useState } from 'preact/hooks';
import { SUBFRAMES } from '../../../core/engine/state.ts';
import { messageOf } from '../../../core/errors.ts';
import { type LinkSettings, RoomLink } from '../../../core/match/link.ts';
import type {
  BoardMessage,
  Command,
  MatchResult,
  MemberState,
  RoomState,
  RoundStart,
  ServerMessage,
} from '../../../core/match/protocol.ts';
import { GameClient } from '../../game/client.ts';
import { FRAME_MS } from '../../game/clock.ts';
import type { Update } from '../../game/worker/game.ts';
import type { WorkerClient } from '../../game/worker-client.ts';
import { getSettings } from '../../settings/store.ts';
import { type Loaded, useLoaded } from '../../ui/loading.ts';
import { workerUntil } from '../../ui/worker-until.ts';
import { ChatClient } from './chat/client.ts';
import { loadPinned } from './code.ts';
import { browserSecret, savedName, saveName, tokenFor } from './identity.ts';
import { Outbox } from './outbox.ts';

const LOST = 'The connection was lost.';
const TICK_MS = 250;
const COUNTDOWN_MS = 3000;
/** The game's clock is set again when it is this far from the server's. */
const DRIFT_MS = 25;

function dialRoom(id: string): LinkSettings['dial'] {
  const address = new URL(`api/rooms/${encodeURIComponent(id)}/socket`, location.href).href.replace(/^http/, 'ws');
  return (on) => {
    const socket = new WebSocket(address);
    socket.onopen = on.open;
    socket.onclose = on.close;
    socket.onmessage = ({ data }) => on.message(data);
    return socket;
  };
}

const NO_NEWS = new Set<ServerMessage['type']>(['pong', 'sync', 'mail', 'chat', 'chatAnswer']);

/** False for the frequent messages that change nothing but what the canvases, their meters and the chat show. */
function isNews(message: ServerMessage): boolean {
  if (message.type !== 'boards') return !NO_NEWS.has(message.type);
  return message.boards.some((change) => change !== 0 && ('result' in change || 'team' in change || 'rules' in change));
}

export class RoomClient {
  readonly link: RoomLink;
  readonly client: GameClient;
  readonly chat: ChatClient;
  /** Why the last command was not carried out. */
  refusal = '';
  /** How many there have been. */
  refusals = 0;
  /** Why the connection is down, while it is. */
  interruption = LOST;
  /** The code with which the server last closed the connection. */
  closedBy: string | undefined;
  /** The room as it was in the latest match. */
  played: Pick<RoomState, 'settings' | 'revision'> | undefined;
  /** It outlasts the connection, and the server. `member` is the reader. */
  lastMatch: { result: MatchResult; member: number } | undefined;
  /** The round that the last result came from. */
  lastRound: number | undefined;
  onChange = (): void => {};
  /** The page was left without `leave`, and the member's place waits. */
  onAway = (): void => {};

  private readonly outbox: Outbox;
  /** The round that the worker has open. A round that is joined again is another object. */
  private opened: RoundStart | undefined;
  /** What has come for the board while its code loads. */
  private held: BoardMessage[] = [];
  private startsAt = 0;
  private wantedName: string | undefined;

  constructor(
    id: string,
    watch: boolean,
    private readonly worker: WorkerClient,
    signal: AbortSignal,
  ) {
    this.client = new GameClient(worker);
    this.client.onUpdate = (update) => this.relay(update);
    this.link = new RoomLink({
      dial: dialRoom(id),
      now: () => performance.now(),
      hello: {
        token: tokenFor(id, signal),
        browser: browserSecret(),
        guestName: savedName(),
        chat: true,
        role: watch ? 'spectator' : 'player',
      },
      onChange: (message) => this.take(message),
    });
    this.chat = new ChatClient(this.link);
    this.outbox = new Outbox(this.link);
    const timer = setInterval(() => {
      this.link.tick();
      this.outbox.flush(performance.now());
    }, TICK_MS);
    signal.addEventListener('abort', () => {
      clearInterval(timer);
      if (this.hasPlace) this.onAway();
      else this.leave();
      this.link.close();
      this.client.close();
    });
  }

  /** Whether `client` holds this player's board in the latest round. */
  get seated(): boolean {
    return this.opened !== undefined && this.opened.round === this.link.round?.round && !!this.link.round.you;
  }

  get me(): MemberState | undefined {
    return this.link.room?.members.find(({ id }) => id === this.link.you);
  }

  /** Whether leaving would cost a seat, or the hosting. */
  get hasPlace(): boolean {
    const { me, link } = this;
    if (link.room?.pairing && link.room.result) return false;
    return link.status !== 'closed' && me !== undefined && (me.role === 'player' || me.id === link.room?.host);
  }

  /** Whether leaving would lose a match. */
  get playing(): boolean {
    return !!this.link.room?.match && !!this.link.round?.you;
  }

  /** Since the latest match. */
  get rulesChanged(): boolean {
    return this.played !== undefined && this.played.revision !== this.link.room?.revision;
  }

  leave(): void {
    this.link.send({ type: 'leave' });
    this.link.close();
  }

  send(command: Command): void {
    this.refusal = '';
    if (command.type === 'name') this.wantedName = command.name;
    this.outbox.add(command, performance.now());
    this.onChange();
  }

  private take(message?: ServerMessage): void {
    this.chat.take(message);
    if (message?.type === 'refused') {
      this.refusal = message.message;
      this.refusals++;
    } else if (message?.type === 'closed' || message?.type === 'welcome') {
      this.interruption = message.type === 'closed' ? message.message : LOST;
      this.closedBy = message.type === 'closed' ? message.code : undefined;
    } else if (message?.type === 'round') {
      this.held = [];
    } else if (message?.type === 'sync' || message?.type === 'mail') {
      if (this.opened === this.link.round) this.hear(message);
      else if (this.held.push(message) === 1) void this.open();
    } else if (message?.type === 'pong' && this.seated) {
      if (Math.abs(this.findStart() - this.startsAt) > DRIFT_MS) this.client.retime(this.setStart());
    } else if (message?.type === 'room') {
      const { stack, match, result, settings, revision } = message.room;
      if (result) this.lastRound = this.link.round?.round;
      if (result?.rounds) this.lastMatch = { result, member: this.link.you };
      if (match) this.played = { settings, revision };
      if (match) this.lastMatch = undefined;
      const { me } = this;
      if (me && !me.named && me.name === this.wantedName) saveName(me.name);
      // Fetched while people get ready. A failure shows when the round begins.
      loadPinned(stack).catch(() => {});
    }
    if (!message || isNews(message)) this.onChange();
  }

  /** The moment of the round's first frame, on the page's clock. */
  private findStart(): number {
    const now = performance.now();
    return now - (this.link.timeAt(now) / SUBFRAMES) * FRAME_MS;
  }

  private setStart(): number {
    this.startsAt = this.findStart();
    return this.startsAt;
  }

  private async open(): Promise<void> {
    const { round } = this.link;
    if (!round?.you) return;
    try {
      const stack = await loadPinned(round.you.stack);
      if (round !== this.link.round || this.link.status === 'closed') return;
      const [first, ...rest] = this.held.splice(0);
      if (first.type !== 'sync') throw new Error('The server did not send your board.');
      this.opened = round;
      void this.client.start(stack, {
        seed: round.seed,
        handling: getSettings().handling,
        mode: { kind: 'room', round, first },
        countdownMs: COUNTDOWN_MS,
        startsAt: this.setStart(),
      });
      for (const message of rest) this.hear(message);
    } catch (error) {
      this.refusal = `${messageOf(error)} Reload the page to take your seat.`;
    }
    this.onChange();
  }

  private hear(message: BoardMessage): void {
    void this.client.amend(this.worker.call('hear', message));
  }

  /** Inputs that were made for an earlier connection go nowhere, as the server has started the count again. */
  private relay({ plays = [] }: Update): void {
    if (this.opened === this.link.round) for (const play of plays) this.link.send(play);
  }
}

/** Stays in the room as long as the component lasts, and draws it again at each change. */
export function useRoomClient(id: string, watch: boolean): Loaded<RoomClient> {
  const [, redraw] = useState({});
  const roomClient = useLoaded(async (signal) => new RoomClient(id, watch, await workerUntil(signal), signal), [id]);
  useEffect(() => {
    if (roomClient.value) roomClient.value.onChange = () => redraw({});
    redraw({});
  }, [roomClient.value]);
  return roomClient;
}
