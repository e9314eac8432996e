// Asking for pictures, a few at a time: the server may have to play for each, and a browser has six connections to it.
import type { PictureReply } from '../../../core/api/picture.ts';
import { ask } from '../../game/api.ts';

const AT_ONCE = 2;
const LIMIT_MS = 30_000;

/** A plugin is an id or `id@HASH`. */
export type Subject = { variant: string } | { plugin: string };

const waiting: (() => void)[] = [];
let underWay = 0;

/** Undefined if `signal` aborts before its turn. */
export async function loadPicture(subject: Subject, signal: AbortSignal): Promise<PictureReply | undefined> {
  if (underWay < AT_ONCE) underWay++;
  else await new Promise<void>((begin) => waiting.push(begin));
  try {
    const path = `api/picture?${new URLSearchParams(subject)}`;
    return signal.aborted ? undefined : await ask<PictureReply>('GET', path, undefined, { limitMs: LIMIT_MS });
  } finally {
    const next = waiting.shift();
    if (next) next();
    else underWay--;
  }
}
