// A room's chat. Its lines are in this object alone, for as long as they can be reported.
import { errorToData, isExpected, messageOf, Refusal } from '../../../core/errors.ts';
import type { ChatLine, ChatRequest } from '../../../core/match/chat.ts';
import type { Hello } from '../../../core/match/protocol.ts';
import { isTemporary } from '../../store/errors.ts';
import { digest, newId } from '../../store/keys.ts';
import type { Author, ReportedLine } from '../../store/reports.ts';
import type { Connection } from '../connection.ts';
import { isSamePerson, type Member } from '../members.ts';
import { ChatFeed } from './feed.ts';
import { checkLine } from './text.ts';
import { Turns } from './turns.ts';

const MOST_HELD = 300;
const HELD_MS = 15 * 60_000;
/** To a member who comes back. */
const MOST_RESENT = 30;
const QUIET_MS = 15_000;

export interface ChatServices {
  /** Rejects with a `Refusal` once the address has used its share, which all rooms count together. */
  limit(address: string, kind: 'lines' | 'reports'): Promise<void>;
  /** Never rejects: while the database is away, nobody is. */
  isBanned(author: Author): Promise<boolean>;
  report(line: ReportedLine): Promise<void>;
  /** Counts one more report of a line that has been stored. */
  second(id: string): Promise<void>;
  onError(error: unknown): void;
}

interface Speaker {
  /** The browser's secret, or else the token. */
  secret: string;
  /** How many lines had been said when they first came. */
  since: number;
  /** A newcomer counts as having just spoken, or a new token would be a way past the queue. */
  spokeAt: number;
}

interface Said {
  line: ChatLine;
  number: number;
  at: number;
  author: Author;
  by: Pick<Member, 'keys'>;
  reporters: Pick<Member, 'keys'>[];
  /** Reports of one line take turns, so that only the first stores it. */
  reporting?: Promise<unknown>;
}

const markOf = (secret: string): string => digest(`mark ${secret}`).slice(0, 12);

export class Chat {
  private readonly feed = new ChatFeed();
  private readonly speakers = new WeakMap<Member, Speaker>();
  private readonly lineTurns = new Turns('lines', 5, 2000);
  private readonly reportTurns = new Turns('reports', 5, 30_000);
  /** The oldest first. */
  private readonly held: Said[] = [];
  private count = 0;

  /** With no `services`, chat is off. */
  constructor(
    private readonly services: ChatServices | undefined,
    private readonly now: () => number,
  ) {}

  /** A newcomer is told nothing of what was said before. */
  join(member: Member, connection: Connection, { chat, browser, token }: Hello): void {
    if (!chat || !this.services) return;
    const speaker = this.speakers.get(member) ?? { secret: browser ?? token, since: this.count, spokeAt: this.now() };
    this.speakers.set(member, speaker);
    const earlier = this.held.slice(-MOST_RESENT).flatMap(({ line, number }) => (number > speaker.since ? line : []));
    this.feed.add(connection, earlier);
  }

  /** Resolves once the member's next command may go ahead. */
  async hear(member: Member, request: ChatRequest): Promise<void> {
    const { connection } = member;
    if (!connection) return;
    const { ask } = request;
    const answered = this.carryOut(member, connection, request).then(
      () => ask !== undefined && connection.say({ type: 'chatAnswer', ask }),
      (error) => {
        const refusal = errorToData(this.refusalOf(error));
        connection.say(ask === undefined ? { type: 'refused', ...refusal } : { type: 'chatAnswer', ask, refusal });
      },
    );
    // Lines keep their order. A report may wait long for the database, and holds nothing up.
    if (request.type === 'say') await answered;
  }

  tick(now: number): void {
    this.feed.tick(now);
    while (this.held.length > MOST_HELD || now - (this.held[0]?.at ?? now) > HELD_MS) this.held.shift();
  }

  private async carryOut(member: Member, connection: Connection, request: ChatRequest): Promise<void> {
    const { services } = this;
    const speaker = this.speakers.get(member);
    if (!services) throw new Refusal('chat-off', {}, 'Chat is turned off on this server.');
    if (!speaker || !this.feed.has(connection))
      throw new Refusal('not-now', { action: request.type }, 'To chat, a client says hello with "chat": true.');
    const author = { player: member.visitor?.id, standIn: digest(`guest ${speaker.secret}`).slice(0, 24) };
    const admit = async (kind: 'lines' | 'reports'): Promise<void> => {
      await services.limit(connection.address, kind);
      if (await services.isBanned(author))
        throw new Refusal('banned', {}, "The server's host has banned you, so you cannot chat.");
    };
    if (request.type === 'report') {
      const said = this.reportable(request.line, member);
      this.reportTurns.take(member.keys, this.now());
      await admit('reports');
      return report(said, member, services);
    }
    const text = checkLine(request.text);
    const needSpace = (): void => this.feed.needSpace(this.now() - speaker.spokeAt >= QUIET_MS, this.now());
    // The first look spares the database, and the second counts the lines that came meanwhile.
    needSpace();
    this.lineTurns.take(member.keys, this.now());
    await admit('lines');
    if (!connection.open) return;
    needSpace();
    this.post(member, speaker, author, text);
  }

  private post({ id: member, name, keys, visitor }: Member, speaker: Speaker, author: Author, text: string): void {
    // Anyone can work out an account's mark, so it would unmask a player who goes by another name here.
    const marks = [speaker.secret, ...(visitor?.name === name ? [`account ${visitor.id}`] : [])].map(markOf);
    const line = { id: newId(), member, name, marks, text };
    const at = this.now();
    speaker.spokeAt = at;
    this.held.push({ line, number: ++this.count, at, author, by: { keys }, reporters: [] });
    this.feed.post(line, at);
  }

  private reportable(id: string, reporter: Member): Said {
    const said = this.held.find(({ line }) => line.id === id);
    if (!said)
      throw new Refusal('not-found', { what: 'line' }, 'The room no longer has that line, so it cannot be reported.');
    if (isSamePerson(said.by, reporter))
      throw new Refusal('not-allowed', { action: 'report' }, 'You cannot report your own line.');
    return said;
  }

  /** Nothing that goes wrong in chat ends a connection, which may be in a match. */
  private refusalOf(error: unknown): Error {
    if (isExpected(error)) return error;
    if (isTemporary(error)) return new Refusal('unreachable', { service: 'database' }, messageOf(error));
    this.services?.onError(error);
    return new Refusal('server-failed', {}, 'The server failed. Try again later.');
  }
}

/** A person counts once for a line, however often they report it. */
function report(said: Said, { keys }: Member, services: ChatServices): Promise<void> {
  const { line, author, reporters } = said;
  const store = async (): Promise<void> => {
    if (reporters.some((each) => isSamePerson(each, { keys }))) return;
    if (reporters.length > 0) await services.second(line.id);
    else await services.report({ id: line.id, name: line.name, text: line.text, author });
    reporters.push({ keys });
  };
  const stored = (said.reporting ?? Promise.resolve()).then(store, store);
  said.reporting = stored;
  return stored;
}
