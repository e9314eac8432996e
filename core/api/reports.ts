// Lines of chat that players have reported.
import type { Player } from './site.ts';

export interface Report {
  /** The line's. */
  id: string;
  text: string;
  /** What the author was called in the room. */
  name: string;
  author: Player & { banned: boolean };
  /** How many people reported it. */
  times: number;
  /** Of the first report. */
  createdAt: number;
}

export interface ReportPage {
  /** The newest first. */
  reports: Report[];
  next: string | null;
}
