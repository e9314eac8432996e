// Plays music that is written as notes. A voice is one oscillator however many notes it has.
import type { Point } from '../../core/plugin-api.ts';
import { type Instrument, instrumentOf } from './instruments.ts';

/** In seconds. */
interface Note {
  hertz: number;
  start: number;
  length: number;
}

/** A note that is shorter than half a frame, or too low to hear, is a rest. */
const SHORTEST = 1 / 120;
const LOWEST = 16;
const VIBRATO_HERTZ = 5.2;
const ECHO = { seconds: 0.23, feedback: 0.3, hertz: 2200 };
const FADE = 0.015;

function secondsOf(voice: readonly Point[]): number {
  return voice.reduce((sum, [, frames]) => sum + frames / 60, 0);
}

function notesOf(voice: readonly Point[]): Note[] {
  let end = 0;
  return voice.flatMap(([hertz, frames]) => {
    const [start, length] = [end, frames / 60];
    end += length;
    return hertz >= LOWEST && length >= SHORTEST ? { hertz, start, length } : [];
  });
}

function echoTo(output: AudioNode): AudioNode {
  const { context } = output;
  const delay = new DelayNode(context, { delayTime: ECHO.seconds });
  const dull = delay.connect(new BiquadFilterNode(context, { frequency: ECHO.hertz, Q: -3 }));
  dull.connect(new GainNode(context, { gain: ECHO.feedback })).connect(delay);
  dull.connect(new StereoPannerNode(context, { pan: 0.3 })).connect(output);
  return delay;
}

class Voice {
  readonly oscillator: OscillatorNode;
  /** How many notes have been seen to, in all rounds of the loop. */
  done = 0;
  private readonly filter: BiquadFilterNode;
  private readonly level: GainNode;
  private readonly vibrato: GainNode;

  constructor(
    readonly notes: readonly Note[],
    private readonly instrument: Instrument,
    { mix, echo, wobble }: Record<'mix' | 'echo' | 'wobble', AudioNode>,
  ) {
    const { context } = mix;
    const periodicWave = new PeriodicWave(context, { imag: [0, ...instrument.harmonics] });
    this.oscillator = new OscillatorNode(context, { type: 'custom', periodicWave });
    this.filter = new BiquadFilterNode(context, { Q: -3 });
    this.level = new GainNode(context, { gain: 0 });
    this.vibrato = new GainNode(context, { gain: 0 });
    wobble.connect(this.vibrato).connect(this.oscillator.detune);
    this.oscillator.connect(this.filter).connect(this.level);
    this.level.connect(new StereoPannerNode(context, { pan: instrument.pan })).connect(mix);
    this.level.connect(new GainNode(context, { gain: instrument.echo })).connect(echo);
    this.oscillator.start();
  }

  play(hertz: number, start: number, length: number): void {
    const { loudness, sustain, decay, brightness, vibrato } = this.instrument;
    const attack = Math.min(this.instrument.attack, length / 3);
    const release = Math.min(this.instrument.release, length / 3);
    const highest = 0.45 * this.level.context.sampleRate;
    const [struck, settled] = brightness.map((harmonic) => Math.min(highest, harmonic * hertz));
    this.oscillator.frequency.setValueAtTime(Math.min(highest, hertz), start);
    this.filter.frequency.setValueAtTime(struck, start).setTargetAtTime(settled, start, decay);
    this.vibrato.gain.setValueAtTime(0, start).setTargetAtTime(vibrato, start, 0.5);
    this.level.gain
      .setTargetAtTime(loudness, start, attack / 3)
      .setTargetAtTime(loudness * sustain, start + attack, decay)
      .setTargetAtTime(0, start + length - release, release / 3);
  }
}

/** One stretch of playing, from `position` seconds into the music until `stop`. All voices loop when the longest ends. */
export class Synth {
  private readonly mix: GainNode;
  private readonly wobble: OscillatorNode;
  private readonly voices: Voice[];
  private readonly length: number;
  /** The moment at which the music's first note was, or would have been. */
  private readonly origin: number;

  constructor(voices: readonly (readonly Point[])[], output: AudioNode, position = 0) {
    const { context } = output;
    this.mix = new GainNode(context);
    this.mix.connect(output);
    this.wobble = new OscillatorNode(context, { frequency: VIBRATO_HERTZ });
    this.wobble.start();
    const shared = { mix: this.mix, echo: echoTo(this.mix), wobble: this.wobble };
    this.voices = voices.map((voice, n) => new Voice(notesOf(voice), instrumentOf(n), shared));
    this.length = Math.max(SHORTEST, ...voices.map(secondsOf));
    this.origin = context.currentTime - (position % this.length);
  }

  /** Sets up the notes that begin within `seconds`. One that should be sounding now is joined where it is. */
  playAhead(seconds: number): void {
    const now = this.mix.context.currentTime;
    const roundsPast = Math.floor((now - this.origin) / this.length);
    for (const voice of this.voices) {
      const count = voice.notes.length;
      for (voice.done = Math.max(voice.done, roundsPast * count); count > 0; voice.done++) {
        const { hertz, start, length } = voice.notes[voice.done % count];
        const due = this.origin + Math.floor(voice.done / count) * this.length + start;
        if (due > now + seconds) break;
        const from = Math.max(now, due);
        if (due + length - from >= SHORTEST / 2) voice.play(hertz, from, due + length - from);
      }
    }
  }

  /** Gives the position to go on from. */
  stop(): number {
    const now = this.mix.context.currentTime;
    this.mix.gain.setTargetAtTime(0, now, FADE);
    this.wobble.onended = () => this.mix.disconnect();
    for (const source of [this.wobble, ...this.voices.map(({ oscillator }) => oscillator)]) source.stop(now + 6 * FADE);
    return now - this.origin;
  }
}
