import { checkSound } from '../assets.ts';
import * as check from '../check.ts';
import { LIMITS } from '../limits.ts';
import type { Point, Track } from '../plugin-api.ts';

function checkNote(value: unknown, field: string): Point {
  if (!Array.isArray(value) || value.length !== 2) return check.refuse(field, 'a note [hertz, frames]', value);
  return [
    check.number(value[0], `the hertz in ${field}`, 0, 20_000),
    check.number(value[1], `the frames in ${field}`, 0, 60 * LIMITS.soundSeconds),
  ];
}

export function checkTrack(value: unknown, field: string): Track {
  if (!check.isRecord(value)) return checkSound(value, field);
  return {
    voices: check.list(value.voices, `${field}.voices`, LIMITS.voices, (voice, at) => {
      const notes = check.list(voice, at, LIMITS.notes, checkNote);
      const frames = notes.reduce((sum, note) => sum + note[1], 0);
      check.number(frames, `the length of ${at} in frames`, 0, 60 * LIMITS.soundSeconds);
      return notes;
    }),
  };
}
