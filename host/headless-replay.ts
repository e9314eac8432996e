import * as check from '../core/check.ts';
import { compileSource } from '../core/compiler/compile.ts';
import type { Effect } from '../core/engine/effects.ts';
import { readReplay } from '../core/replay/read.ts';
import { openVerified } from '../core/replay/verify.ts';
import type { Follower } from '../core/timeline/timeline.ts';
import { Headless, type Heard, heardIn, logToStderr, REMEMBERED } from './headless.ts';
import type { HeadlessReplay } from './index.ts';
import { sandbox } from './package.ts';
import { keepAssets } from './plugins/assets.ts';
import { compileInTime } from './plugins/deadline.ts';

class HeardSoFar implements Follower, Heard {
  announcements: Heard['announcements'] = [];
  sent: Heard['sent'] = [];
  sounds: Heard['sounds'] = [];

  hear(effect: Effect): void {
    const { announcements, sent, sounds } = heardIn(effect);
    if (announcements?.length) this.announcements = this.announcements.concat(announcements).slice(-REMEMBERED);
    if (sent) this.sent = this.sent.concat(sent).slice(-REMEMBERED);
    if (sounds) this.sounds = this.sounds.concat(sounds).slice(-REMEMBERED);
  }
}

export function headlessReplay(file: Uint8Array): HeadlessReplay {
  if (!(file instanceof Uint8Array)) check.refuse('A replay', 'the bytes of its file, as a Uint8Array', file);
  const replay = readReplay(file);
  const heard = new HeardSoFar();
  const compile: typeof compileSource = (source) => compileInTime(source.entry, () => compileSource(source));
  const timeline = openVerified(sandbox(), replay, { followers: [heard] }, compile);
  for (const { plugin } of timeline.stack.entries) keepAssets(plugin.source, replay.assets ?? new Map());
  return {
    frames: replay.frames,
    at(frame) {
      timeline.seek(check.whole(frame, 'frame', 0, replay.frames));
      return new Headless((listener) => timeline.fork({ listener }), logToStderr, heard);
    },
    close: () => timeline.close(),
  };
}
