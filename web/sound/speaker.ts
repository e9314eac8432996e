// The way out for all that is heard: a limiter, and then one of the player's two volumes.
import { getSettings } from '../settings/store.ts';

type Channel = 'volume' | 'musicVolume';

/** Undoes the gain that a compressor adds of its own accord, so that quiet sounds pass unchanged. */
const TRIM = 0.675;
const channels: { [C in Channel]?: { input: AudioNode; level: GainNode; volume?: number } } = {};
let audio: AudioContext | undefined;

/** Gives the input of a chain that never passes more than full scale to `output`, however much goes in. */
function limiterTo(output: AudioNode): AudioNode {
  const { context } = output;
  const input = new DynamicsCompressorNode(context, { threshold: -6, knee: 0, ratio: 20, attack: 0.001 });
  input.connect(new WaveShaperNode(context, { curve: [-TRIM, TRIM] })).connect(output);
  return input;
}

/** iOS leaves it 'interrupted' after a call or another tab, and the others 'suspended'. */
export function wake(): void {
  if (audio && audio.state !== 'running') audio.resume().catch(() => {});
}

/** Nothing while the channel is turned off, or before the first click or key, when a browser allows no sound. */
export function speaker(name: Channel): AudioNode | undefined {
  const volume = (getSettings()[name] / 100) ** 2;
  if (!channels[name] && volume > 0 && navigator.userActivation?.hasBeenActive !== false) {
    audio ??= new AudioContext({ latencyHint: 'interactive' });
    const level = new GainNode(audio);
    level.connect(audio.destination);
    channels[name] = { input: limiterTo(level), level };
    for (const type of ['keydown', 'pointerup', 'visibilitychange']) addEventListener(type, wake, true);
  }
  const channel = channels[name];
  if (channel && channel.volume !== volume) channel.level.gain.value = channel.volume = volume;
  return volume > 0 ? channel?.input : undefined;
}
