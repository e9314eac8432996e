// Instances of the sandbox. A new one costs more than all the rest of opening a game, in page faults and in the
// collections that its 16 MB set off. So a few are kept from closed games, put back as the image has them.
import { ADDRESSES_SECTION, type Addresses, type Exports, type Imports, PAGE_BYTES, type Pointer } from './abi.ts';
import { SHARED_BYTES } from './layout.ts';

/** What QuickJS calls in the game that has the instance. */
type Callbacks = Pick<Imports, 'call' | 'interrupt' | 'grow'>;

export interface Instance {
  readonly c: Exports;
  readonly bytes: Uint8Array;
  readonly addresses: Addresses;
  callbacks: Callbacks | undefined;
}

interface Image {
  addresses: Addresses;
  /** The memory that an instance starts with. All else is zeros. */
  data: Uint8Array;
  heap: Uint8Array;
  spare: Instance[];
}

const REUSE = { kept: 4, largestHeap: 1024 * 1024, stack: 512 * 1024 };

const images = new WeakMap<WebAssembly.Module, Image>();

function unavailable(): never {
  throw new Error('QuickJS stopped.');
}

function instantiate(sandbox: WebAssembly.Module, addresses: Addresses, pages: number): Instance {
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const callbacks = (): Callbacks => instance.callbacks ?? unavailable();
  const host = {
    memory,
    call: (context, self, count, args, id) => callbacks().call(context, self, count, args, id),
    interrupt: () => callbacks().interrupt(),
    grow: () => callbacks().grow(),
    unavailable,
  } satisfies Imports;
  const c = new WebAssembly.Instance(sandbox, { host }).exports as unknown as Exports;
  const instance: Instance = { c, bytes: new Uint8Array(memory.buffer), addresses, callbacks: undefined };
  return instance;
}

export function takeInstance(sandbox: WebAssembly.Module, pages: number): Instance {
  const image = images.get(sandbox);
  if (image) {
    const index = image.spare.findIndex(({ bytes }) => bytes.length === pages * PAGE_BYTES);
    return index >= 0 ? image.spare.splice(index, 1)[0] : instantiate(sandbox, image.addresses, pages);
  }
  const [section] = WebAssembly.Module.customSections(sandbox, ADDRESSES_SECTION);
  const instance = instantiate(sandbox, JSON.parse(new TextDecoder().decode(section)), pages);
  const { bytes, addresses } = instance;
  const heapEnd = new Int32Array(bytes.buffer)[addresses.heapEndAt / 4];
  const [data, heap] = [bytes.slice(0, addresses.dataEnd), bytes.slice(addresses.heapStart, heapEnd)];
  images.set(sandbox, { addresses, data, heap, spare: [] });
  return instance;
}

/** Only for one that has never failed. `heapEnd` is the furthest that its heap has reached. */
export function returnInstance(sandbox: WebAssembly.Module, instance: Instance, heapEnd: Pointer): void {
  const image = images.get(sandbox);
  const { bytes, addresses } = instance;
  const { dataEnd, heapStart } = addresses;
  if (!image || heapEnd - heapStart > REUSE.largestHeap) return;
  instance.callbacks = undefined;
  bytes.set(image.data);
  bytes.fill(0, dataEnd, dataEnd + SHARED_BYTES).fill(0, heapStart - REUSE.stack, heapStart);
  bytes.fill(0, heapStart + image.heap.length, heapEnd).set(image.heap, heapStart);
  if (image.spare.push(instance) > REUSE.kept) image.spare.shift();
}
