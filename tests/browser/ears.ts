// Listens to what a page sends to its speakers.
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** Call it before the page is opened. It also notes the length of each sound that is started or decoded. */
export async function addEars(page: Page): Promise<void> {
  await page.addInitScript(() => {
    Object.assign(window, { started: [], decoded: 0, oscillators: 0 });
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (to) {
      if (to instanceof AudioDestinationNode && to.context instanceof AudioContext) {
        window.ear ??= new AnalyserNode(to.context, { fftSize: 8192, smoothingTimeConstant: 0 });
        connect.call(this, window.ear);
      }
      return connect.call(this, to);
    };
    const after = (prototype, name, note) => {
      const original = prototype[name];
      prototype[name] = function (...values) {
        const result = original.apply(this, values);
        note(this, result);
        return result;
      };
    };
    after(AudioBufferSourceNode.prototype, 'start', ({ buffer }) => window.started.push(+buffer.duration.toFixed(2)));
    after(OscillatorNode.prototype, 'start', () => window.oscillators++);
    after(BaseAudioContext.prototype, 'decodeAudioData', (_, done) =>
      done.finally(() => window.decoded++).catch(() => {}),
    );
  });
}

/** The last sixth of a second: its peak, and its strongest pitch to the nearest 100 hertz, or 0 for silence. */
export function listen(page: Page): Promise<{ peak: number; hertz: number }> {
  return page.evaluate(() => {
    const { ear } = window;
    if (!ear) return { peak: 0, hertz: 0 };
    const [samples, levels] = [new Float32Array(ear.fftSize), new Float32Array(ear.frequencyBinCount)];
    ear.getFloatTimeDomainData(samples);
    ear.getFloatFrequencyData(levels);
    const peak = Math.max(...samples.map(Math.abs));
    const hertz = (levels.indexOf(Math.max(...levels)) * ear.context.sampleRate) / ear.fftSize;
    return { peak, hertz: peak < 0.001 ? 0 : 100 * Math.round(hertz / 100) };
  });
}

export function hears(page: Page, hertz: number): Promise<void> {
  return expect.poll(async () => (await listen(page)).hertz).toBe(hertz);
}
