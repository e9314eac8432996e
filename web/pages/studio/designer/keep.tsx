// Saves a design among the player's pieces in the shop.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Collection, Design, DesignRequest } from '../../../../core/api/shop.ts';
import { ask } from '../../../game/api.ts';
import { useAccount } from '../../../ui/account/account.ts';
import { askName } from '../../../ui/account/name-prompt.tsx';
import { Act } from '../../../ui/parts.tsx';
import { isBlank } from './designs.ts';

export function KeepInShop({ design }: { design: Design }): JSX.Element | null {
  const { site } = useAccount();
  const [forSale, setForSale] = useState(true);
  const [saved, setSaved] = useState<{ design: Design; forSale: boolean }>();
  if (!site?.shop) return null;
  const save = async (): Promise<void> => {
    if (isBlank(design)) throw new Error('Paint at least one cell first.');
    if ((await askName('Your pieces are kept under your name.')) === null) return;
    await ask<Collection>('POST', 'api/me/pieces', { ...design, forSale } satisfies DesignRequest);
    setSaved({ design, forSale });
  };
  return (
    <div class="row">
      <label>
        <input type="checkbox" checked={forSale} onChange={(event) => setForSale(event.currentTarget.checked)} /> Others
        may buy it
      </label>
      {saved?.design === design && saved.forSale === forSale ? (
        <p role="status">
          Saved among your pieces in the <a href="./?screen=shop">shop</a>.
        </p>
      ) : (
        <Act onAct={save}>Save to the shop</Act>
      )}
    </div>
  );
}
