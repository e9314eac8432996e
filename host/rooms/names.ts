// A name that a player has taken on this server is theirs in every room.
import { Refusal } from '../../core/errors.ts';
import type { Hello } from '../../core/match/protocol.ts';
import { checkName } from '../store/names.ts';
import type { Visitor } from './connection.ts';

export interface NameServices {
  /** The id of the player who has this name. Never rejects: while the database is away, nobody has. */
  holderOf(name: string): Promise<string | undefined>;
}

/** `refusal` says why it is not the name that was asked for. */
export interface FirstName {
  name?: string;
  refusal?: Refusal;
}

/** Undefined if the visitor may use the name. */
export async function refusalOfName(
  name: string,
  visitor: Visitor,
  services: NameServices,
): Promise<Refusal | undefined> {
  const holder = await services.holderOf(name);
  if (holder === undefined || holder === visitor?.id) return undefined;
  return new Refusal(
    'duplicate',
    { what: 'name', name },
    `The name "${name}" belongs to another player. If it is yours, enter your recovery code under "Your name".`,
  );
}

/** Throws a `Refusal` for what is no name at all. One that is another's keeps nobody out. */
export async function firstName(hello: Hello, visitor: Visitor, services: NameServices): Promise<FirstName> {
  const own = visitor?.name ?? undefined;
  const asked = hello.name ?? (own === undefined ? hello.guestName : undefined);
  if (asked === undefined) return { name: own };
  const name = checkName(asked);
  const refusal = await refusalOfName(name, visitor, services);
  if (!refusal) return { name };
  // A client that gives a `name` may take any `refused` for the failure of a command, and stop.
  return { name: own, refusal: hello.name === undefined ? refusal : undefined };
}
