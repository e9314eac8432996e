// The part of the room protocol that carries chat. docs/chat.md describes it.
import type { ErrorData } from '../errors.ts';

/** In code points. */
export const LONGEST_LINE = 200;

export interface ChatLine {
  /** Random, so only those who were sent a line can report it. */
  id: string;
  member: number;
  /** As it was when they spoke. */
  name: string;
  /** Two lines that share one of these have the same author, in whichever room and on whichever connection. */
  marks: string[];
  text: string;
}

/** With an `ask`, a number of the client's choice, it gets a `chatAnswer`. Without, only a failure is told, by `refused`. */
export type ChatRequest = ({ type: 'say'; text: string } | { type: 'report'; line: string }) & { ask?: number };

export type ChatMessage =
  /** The first on a connection is `whole`: it has the latest of the lines said since the member came. */
  { type: 'chat'; lines: ChatLine[]; whole?: true } | { type: 'chatAnswer'; ask: number; refusal?: ErrorData };
