// What lasts of a kept room: its owner's rules and bans. What another host changes goes when the room empties.
import type { RoomSettings, RoomState } from '../../core/match/protocol.ts';
import type { RoomDetail, StoredBan, StoredRoom } from '../store/rooms.ts';

export class Keeping {
  readonly owner: StoredRoom['owner'];
  detail: RoomDetail;
  /** The `detail` that the database is known to have. */
  saved: RoomDetail;
  /** Why the room has another game than its owner chose. */
  problem: string | null = null;

  constructor(
    { owner, detail }: StoredRoom,
    private readonly onChange: () => void,
  ) {
    this.owner = owner;
    this.detail = this.saved = detail;
  }

  get unsaved(): boolean {
    return this.detail !== this.saved;
  }

  get state(): NonNullable<RoomState['kept']> {
    return { owner: this.owner.name, problem: this.problem };
  }

  noteSettings(changed: Partial<RoomSettings>): void {
    if (changed.variant !== undefined) this.problem = null;
    this.detail = { ...this.detail, settings: { ...this.detail.settings, ...changed } };
    this.onChange();
  }

  noteBans(bans: StoredBan[]): void {
    this.detail = { ...this.detail, bans };
    this.onChange();
  }
}
