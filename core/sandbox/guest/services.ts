// What plugins offer each other.
import * as check from '../../check.ts';
import { Refusal } from '../../errors.ts';
import type { Game, Options } from '../../plugin-api.ts';
import { asError, keys } from './host.ts';
import { asPlugin, type Guest, guests } from './running.ts';
import { tracedAssign, tracedEnter } from './trace.ts';

interface Provider {
  name: string;
  guest: Guest;
  make(game: Game<Options>): object;
  service?: object;
}

const { apply } = Reflect;

/** In stack order. */
const providers: Provider[] = [];
/** Those whose factories are running, the outermost first. */
const making: Provider[] = [];

/** Whatever is done to the service runs as its provider. The target is a stand-in, as the service may be frozen. */
function ownedBy({ name: provided, guest: { index } }: Provider, service: object): object {
  const [call, assign] = [tracedEnter(provided), tracedAssign(provided)];
  const methods = new WeakMap<object, unknown>();
  const own = (name: string | symbol): unknown => service[name as keyof object];
  const wrap = (name: string | symbol, method: () => unknown): unknown => {
    const invoke = (_name: unknown, args: unknown[]): unknown => apply(method, service, args);
    const wrapped = new Proxy(method, { apply: (_, __, args) => call(index, invoke, name, args) });
    methods.set(method, wrapped);
    return wrapped;
  };
  const get = (_: unknown, name: string | symbol): unknown => {
    const value = asPlugin(index, own, name);
    return typeof value === 'function' ? (methods.get(value) ?? wrap(name, value as () => unknown)) : value;
  };
  return new Proxy(
    {},
    {
      get,
      set: (_, name, value) => assign(index, () => Reflect.set(service, name, value), name, value),
      deleteProperty: (_, name) => Reflect.deleteProperty(service, name),
      has: (_, name) => name in service,
      ownKeys: () => Reflect.ownKeys(service),
      getPrototypeOf: () => Reflect.getPrototypeOf(service),
      getOwnPropertyDescriptor(_, name) {
        const field = Reflect.getOwnPropertyDescriptor(service, name);
        return field && { get: () => get(service, name), enumerable: field.enumerable, configurable: true };
      },
    },
  );
}

function make(provider: Provider): object {
  const { name, guest } = provider;
  if (making.includes(provider)) {
    const circle = [...making.slice(making.indexOf(provider)), provider]
      .map((each) => `"${each.name}"`)
      .join(' needs ');
    const advice = "Call game.service inside the service's functions, and not in its factory.";
    throw asError(new Refusal('cycle', { service: name }, `services go round in a circle: ${circle}. ${advice}`));
  }
  making.push(provider);
  try {
    provider.service = tracedEnter(name)(
      guest.index,
      () => {
        const made = provider.make(guest.game);
        if (typeof made === 'function') return made;
        if (typeof made !== 'object' || made === null || made instanceof Promise)
          check.refuse(`what provides.${name} returns`, 'an object, as in (game) => ({ … })', made);
        return Array.isArray(made) ? made : ownedBy(provider, made);
      },
      null,
    );
  } finally {
    making.pop();
  }
  return provider.service;
}

/** A factory that asks for its own name gets the provider before it, and so can build on that. */
export function service(name: string): object | undefined {
  const own = making.length > 0 && making[making.length - 1].name === name ? making[making.length - 1] : undefined;
  for (let i = own ? providers.indexOf(own) : providers.length; i-- > 0; )
    if (providers[i].name === name) return providers[i].service ?? make(providers[i]);
  check.text(name, 'the name for service');
  return undefined;
}

export function makeServices(): void {
  for (const guest of guests) {
    const factories = (guest.untraced.provides ?? {}) as unknown as Record<string, Provider['make']>;
    for (const name of keys(factories)) providers.push({ name, guest, make: (game) => factories[name](game) });
  }
  for (const provider of providers) if (!provider.service) make(provider);
}
