// What an author is told of the versions that their mod is pinned to.
import type { JSX } from 'preact';
import type { ModSummary, Pin } from '../../../core/api/mods.ts';
import { ask } from '../../game/api.ts';
import { modAddress } from '../address.ts';
import { Act } from '../parts.tsx';
import { renewKeptMod } from './renew-kept.ts';

function Line({ id, kind, number, available, newer }: Pin): JSX.Element {
  const link = <a href={modAddress(id)}>{id}</a>;
  return (
    <p>
      It uses version {number} of {available || newer ? link : id}
      {available ? '. ' : ', which is not on offer, so it cannot be in the lobby. '}
      {newer && `Version ${newer.number} is on offer. `}
      {newer && kind === 'named' && (
        <>
          To move, write <code>{`${id}@${newer.hash.slice(0, 12)}`}</code> in its code.
        </>
      )}
    </p>
  );
}

/** Nothing, while all is up to date. `mod.pins` are those of its live version, if it has one. */
export function PinNews({ mod, onMoved }: { mod: ModSummary; onMoved(): void }): JSX.Element | null {
  const news = mod.pins?.filter(({ kind, available, newer }) => !available || (newer && kind !== 'indirect')) ?? [];
  if (news.length === 0 || mod.hidden || !mod.live) return null;
  const movable = news.filter(({ kind, newer }) => kind === 'direct' && newer);
  // The mod between them may have moved on without a new version.
  const mayMend = news.some(({ kind }) => kind === 'indirect');
  const target = movable.length === 1 && !mayMend ? `version ${movable[0].newer?.number}` : 'what is on offer';
  const move = async (): Promise<void> => {
    await ask('POST', `api/mods/${mod.id}/pins`);
    await renewKeptMod(mod.id);
    onMoved();
  };
  return (
    <div class="pin-news">
      <div class="grow">
        {news.map((pin) => (
          <Line key={pin.id} {...pin} />
        ))}
      </div>
      {(movable.length > 0 || mayMend) && <Act onAct={move}>{`Check and move to ${target}`}</Act>}
    </div>
  );
}
