// Tells the host of an event's field that does not exist. JavaScript reads one as undefined, and writes it, in silence.
import { ask } from './host.ts';

const { setPrototypeOf } = Object;
const { get, set } = Reflect;
const MOST_SLIPS = 20;
/** JSON.stringify and promises look for these on anything. */
const PROBED = ['toJSON', 'then'];

let told: string[] = [];

/** As an event's prototype, it is reached only by a name that the event lacks. So sound code pays nothing for a field. */
export function slipCatcher(hook: string): object {
  const tell = (name: string | symbol): void => {
    if (typeof name !== 'string' || name in Object.prototype || told.length === MOST_SLIPS) return;
    if (PROBED.includes(name) || told.includes(`${hook} ${name}`)) return;
    told = [...told, `${hook} ${name}`];
    ask('slip', hook, name.slice(0, 64), new Error().stack);
  };
  return new Proxy(
    {},
    {
      get(target, name, event) {
        tell(name);
        return get(target, name, event);
      },
      set(target, name, value, event) {
        tell(name);
        return set(target, name, value, event);
      },
    },
  );
}

export function catchSlips(event: unknown, catcher: object): void {
  try {
    setPrototypeOf(event, catcher);
  } catch {
    // An earlier plugin has frozen it.
  }
}
