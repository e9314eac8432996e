import { join } from 'node:path';

export const BOT = `"${process.execPath}" "${join(import.meta.dirname, 'tbp-bot.mjs')}"`;

export const move = (type, orientation, x, y, spin = 'none') => ({ location: { type, orientation, x, y }, spin });
