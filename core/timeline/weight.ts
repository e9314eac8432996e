// The memory that a set of plain values takes together, counting once what they share.

/** Generous guesses at what an engine spends on an object, on each of its fields, and more on a typed array. */
const OBJECT_BYTES = 128;
const VIEW_BYTES = 256;
const FIELD_BYTES = 16;

export class Weight {
  bytes = 0;
  private readonly holders = new Map<object, number>();

  /** `value` must not change until it has been removed. */
  add(value: object): void {
    this.count(value, 1);
  }

  remove(value: object): void {
    this.count(value, -1);
  }

  private count(root: object, change: 1 | -1): void {
    const open = [root];
    for (let value = open.pop(); value; value = open.pop()) {
      const before = this.holders.get(value) ?? 0;
      const after = before + change;
      if (after === 0) this.holders.delete(value);
      else this.holders.set(value, after);
      if (before > 0 && after > 0) continue;
      let bytes = OBJECT_BYTES;
      if (ArrayBuffer.isView(value)) bytes += VIEW_BYTES + value.byteLength;
      else {
        for (const field of value instanceof Map ? [...value].flat() : Object.values(value)) {
          bytes += FIELD_BYTES + (typeof field === 'string' ? field.length : 0);
          if (typeof field === 'object' && field !== null) open.push(field);
        }
      }
      this.bytes += change * bytes;
    }
  }
}
