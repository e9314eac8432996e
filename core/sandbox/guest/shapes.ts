// QuickJS builds an object a field at a time, and shares the description of each stage only while some object has it.
// Keeping one object for each stage spares the busy events from making those descriptions again, a fifth of their cost.

const BUSY = [
  'id x y rotation floorKicks',
  'piece from',
  'action down repeat cancel',
  'from piece cancel',
  'from turn piece kicks',
  'kind from piece kick resetLock',
  'kind turn kick',
  'chain rows cells fall',
  'piece spin chain rows removed boardEmpty softDrop hardDrop points labels',
  'rows',
];

/** They help only while something holds them. */
export const shapes: object[] = BUSY.flatMap((fields) => {
  const entries = fields.split(' ').map((name) => [name, 0]);
  return entries.map((_, last) => Object.fromEntries(entries.slice(0, last + 1)));
});
