import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Collection, ShopPiece, ShopPage as Stock } from '../../../core/api/shop.ts';
import { ask, type Method } from '../../game/api.ts';
import { useAccount } from '../../ui/account/account.ts';
import { setCoins } from '../../ui/account/changes.ts';
import { askName } from '../../ui/account/name-prompt.tsx';
import { useAction } from '../../ui/action.ts';
import { addressOf } from '../../ui/address.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { usePages } from '../../ui/paging.tsx';
import { Act, countOf, Mistake } from '../../ui/parts.tsx';
import { PieceCard } from '../../ui/piece-card.tsx';
import { ProblemPage } from '../../ui/problem.tsx';

/** Sends a request whose reply is the collection, and shows that. */
type Change = (method: Method, path: string, body?: unknown) => Promise<void>;

function OwnedPiece({ piece, change }: { piece: Collection['pieces'][0]; change: Change }): JSX.Element {
  const { problem, run } = useAction();
  const path = `api/me/pieces/${encodeURIComponent(piece.id)}`;
  const toggle = (): Promise<void> => run(() => change('PUT', path, { inSet: !piece.inSet }));
  return (
    <PieceCard piece={piece}>
      <div class="row">
        <button type="button" class="grow" aria-pressed={piece.inSet} onClick={toggle}>
          {piece.inSet ? 'In your set' : 'Left out'}
        </button>
        <Act
          label={`Discard ${piece.name}`}
          question={`Discard ${piece.name}? There is no refund, and a design of your own also leaves the shop.`}
          onAct={() => change('DELETE', path)}
        >
          ×
        </Act>
      </div>
      <Mistake text={problem} />
    </PieceCard>
  );
}

function Owned({ collection, change }: { collection: Collection; change: Change }): JSX.Element {
  const { pieces, set } = collection;
  return (
    <section aria-label="Your pieces">
      <div class="heading">
        <h2>Your pieces</h2>
        <div class="row">
          {set.length > 0 && (
            <a class="button primary" href={addressOf({ screen: 'play', owned: '' })}>
              Play your set of {set.length}
            </a>
          )}
          <a class="button" href="studio?designer">
            Design a piece, free
          </a>
        </div>
      </div>
      {pieces.length === 0 && <p class="empty">Buy or design a piece, and play Workshop with a set of your own.</p>}
      <ul class="piece-cards">
        {pieces.map((piece) => (
          <OwnedPiece key={piece.id} piece={piece} change={change} />
        ))}
      </ul>
    </section>
  );
}

function Offers(props: { pieces: ShopPiece[]; collection: Collection; change: Change }): JSX.Element {
  const { pieces, collection, change } = props;
  const buy = async ({ id }: ShopPiece): Promise<void> => {
    if (await askName('Your pieces are kept under your name.'))
      await change('POST', `api/shop/${encodeURIComponent(id)}/buy`);
  };
  return (
    <ul class="piece-cards">
      {pieces.map((piece) => {
        const price = countOf(piece.price, 'coin');
        const owned = collection.pieces.some(({ id }) => id === piece.id);
        return (
          <PieceCard key={piece.id} piece={piece}>
            {owned || piece.price > collection.coins ? (
              <span class="price muted">{owned ? 'Yours' : price}</span>
            ) : (
              <Act label={`Buy ${piece.name} for ${price}`} onAct={() => buy(piece)}>
                Buy for {piece.price}
              </Act>
            )}
          </PieceCard>
        );
      })}
    </ul>
  );
}

export function ShopPage(): JSX.Element {
  const { player } = useAccount();
  const [collection, setCollection] = useState<Collection>();
  const [discards, setDiscards] = useState(0);
  const stock = usePages<Stock>('api/shop', discards);
  // A run that was waiting may bring coins, and a recovery code another player.
  const loaded = useLoaded(() => ask<Collection>('GET', 'api/me/pieces'), [player?.id, player?.coins]);
  useEffect(() => setCollection(loaded.value), [loaded]);
  useTitle('Shop');
  const problem = loaded.problem ?? stock.problem;
  if (problem) return <ProblemPage title="The shop is not open" message={problem} />;
  if (!collection || !stock.value) return <main class="waiting">Heating the forge…</main>;

  const change: Change = async (method, path, body) => {
    const changed = await ask<Collection>(method, path, body);
    setCollection(changed);
    setCoins(changed.coins);
    if (method === 'DELETE') setDiscards(discards + 1);
  };
  const pieces = stock.value.flatMap((page) => page.pieces);
  const designs = pieces.filter(({ designer }) => designer);
  return (
    <main class="site">
      <div class="heading">
        <h1>Piece shop</h1>
        <p class="purse" role="status">
          {countOf(collection.coins, 'coin')}
        </p>
      </div>
      <p class="muted">
        Ranked runs of this server’s own games earn a coin a line, up to one every two seconds. You may add a goal, but
        no other rule, and change no option. No real money is involved.
      </p>
      <Owned collection={collection} change={change} />
      <section aria-label="Catalogue">
        <h2>Catalogue</h2>
        <Offers pieces={pieces.filter(({ designer }) => !designer)} {...{ collection, change }} />
      </section>
      <section aria-label="From players">
        <h2>From players</h2>
        {designs.length === 0 && <p class="empty">Nobody has offered a design yet.</p>}
        <Offers pieces={designs} {...{ collection, change }} />
        {stock.more}
      </section>
    </main>
  );
}
