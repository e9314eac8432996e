// Who has had how much of a thread. Time is shared between addresses, then between an address's people, and then between
// a person's tasks. So neither more tasks nor more identities buy a larger share.

/** Who asked for a piece of work. */
export interface Payer {
  address: string;
  person: string;
  /** Nobody waits for it, so it gives way to the rest. */
  background?: boolean;
}

export class Share {
  private used = 0;
  /** What the child that was last served had used. One who was away comes back level with it, and so cannot save up. */
  private floor = 0;
  private tasks = 0;
  private readonly children = new Map<string, Share>();

  constructor(private readonly parent?: Share) {}

  /** Negative if `a` goes before `b`. Both are tasks' shares. */
  static compare(a: Share, b: Share): number {
    return a.parent && b.parent && a.parent !== b.parent ? Share.compare(a.parent, b.parent) : a.level - b.level;
  }

  /** Of the whole thread: a share for a new task. */
  open({ address, person }: Payer): Share {
    const task = new Share(this.child(address).child(person));
    for (const share of task.path) share.tasks++;
    return task;
  }

  /** Its task is about to have a turn. */
  serve(): void {
    if (!this.parent) return;
    this.parent.floor = this.used = this.level;
    this.parent.serve();
  }

  /** From its level, or a step that has lain under another would hold up the rest until it had made up for that. */
  charge(fuel: number): void {
    this.used = this.level + fuel;
    this.parent?.charge(fuel);
  }

  /** Those with no task left are remembered while they are ahead, or ending a task would wipe out its cost. */
  close(): void {
    for (const share of this.path) {
      share.tasks--;
      for (const [name, { tasks, used }] of share.children)
        if (tasks === 0 && (share.tasks === 0 || used <= share.floor)) share.children.delete(name);
    }
  }

  private get level(): number {
    return Math.max(this.used, this.parent?.floor ?? 0);
  }

  private get path(): Share[] {
    return [this, ...(this.parent?.path ?? [])];
  }

  private child(name: string): Share {
    const child = this.children.get(name) ?? new Share(this);
    this.children.set(name, child);
    return child;
  }
}
