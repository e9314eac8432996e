// Plays a file of any length in little memory, through an audio element.
import { hashOfAsset } from '../../core/assets.ts';
import type { Asset } from '../../core/plugin-api.ts';
import { loadAsset } from '../assets/files.ts';
import { markBroken } from './sound-files.ts';

const RETRY_MS = 5000;

/** Safari goes by the type, which the bytes from a replay file lack. */
function typeOf(sound: Asset): string {
  const extension = sound.slice(-3).toLowerCase();
  return `audio/${extension === 'mp3' ? 'mpeg' : extension}`;
}

/** It is made once and given one file after another, as a page can have only so many elements. */
export class Stream {
  private readonly element = new Audio();
  private readonly level: GainNode;
  /** Another object for each `open`, so that a late file can tell that it is no longer wanted. */
  private opened: { playing: boolean } | undefined;

  constructor(output: AudioNode) {
    const context = output.context as AudioContext;
    this.level = new GainNode(context);
    context.createMediaElementSource(this.element).connect(this.level).connect(output);
    this.element.preservesPitch = false;
    this.element.onended = () => this.close();
  }

  get isFree(): boolean {
    return this.opened === undefined;
  }

  /** Plays once the file is there. One that loops waits for the server to come back. */
  open(sound: Asset, { volume = 1, pitch = 1, loop = false }): void {
    this.close();
    const opened = { playing: true };
    this.opened = opened;
    const load = async (): Promise<void> => {
      const blob = this.opened === opened && (await loadAsset(hashOfAsset(sound)));
      if (this.opened !== opened) return;
      if (!blob) return loop ? void setTimeout(load, RETRY_MS) : this.close();
      this.level.gain.value = volume;
      this.element.onerror = () => {
        markBroken(sound);
        this.close();
      };
      this.element.src = URL.createObjectURL(blob.slice(0, blob.size, typeOf(sound)));
      // A browser throws at a rate outside these.
      this.element.playbackRate = Math.max(1 / 16, Math.min(16, pitch));
      this.element.loop = loop;
      if (opened.playing) this.resume();
    };
    void load();
  }

  pause(): void {
    if (this.opened) this.opened.playing = false;
    this.element.pause();
  }

  resume(): void {
    const { opened, element } = this;
    if (!opened) return;
    opened.playing = true;
    if (element.src) element.play().catch(() => this.opened === opened && !element.loop && this.close());
  }

  close(): void {
    const { element } = this;
    this.opened = undefined;
    if (!element.src) return;
    URL.revokeObjectURL(element.src);
    element.removeAttribute('src');
    element.load();
  }
}
