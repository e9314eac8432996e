// The games to choose from, and what can be stacked on them.
import type { JSX } from 'preact';
import type { Listing } from '../../../core/stack/listing.ts';
import type { Fit } from './fits.ts';
import { groupsOf } from './groups.ts';
import { authorOf } from './listings.ts';
import { PieceSet } from './piece-set.tsx';

interface CardProps {
  listing: Listing;
  chosen: boolean;
  /** Part of the game already, so that it cannot be taken out. */
  builtIn?: boolean;
  pieces?: { fit: Fit | undefined };
  onClick(): void;
}

export function CardText({ listing, builtIn }: Pick<CardProps, 'listing' | 'builtIn'>): JSX.Element {
  const author = authorOf(listing);
  return (
    <>
      <strong>
        <bdi>{listing.name}</bdi> {builtIn && <small>built in</small>}
      </strong>
      {author && (
        <small>
          by <bdi>{author}</bdi>
        </small>
      )}
      <span class="muted" dir="auto">
        {listing.description}
      </span>
    </>
  );
}

function Card({ listing, chosen, builtIn, pieces, onClick }: CardProps): JSX.Element {
  const outline = pieces?.fit?.outline;
  return (
    <button
      type="button"
      class="card"
      data-plugin={listing.id}
      aria-pressed={chosen}
      aria-disabled={builtIn}
      onClick={builtIn ? undefined : onClick}
    >
      {pieces && (
        <span aria-hidden="true">
          <PieceSet outline={outline} most={outline && outline.pieces.length > 7 ? 5 : 7} cell={8} />
        </span>
      )}
      <CardText listing={listing} builtIn={builtIn} />
    </button>
  );
}

interface GamesProps {
  games: readonly Listing[];
  chosen: string | undefined;
  fits: ReadonlyMap<string, Fit>;
  onChoose(id: string): void;
}

export function Games({ games, chosen, fits, onChoose }: GamesProps): JSX.Element {
  return (
    <>
      {groupsOf(games).map(({ heading, listings }) => (
        <div key={heading}>
          {heading !== 'Games' && <h3 class="caption">{heading}</h3>}
          <div class="cards">
            {listings.map((listing) => (
              <Card
                key={listing.id}
                listing={listing}
                chosen={listing.id === chosen}
                pieces={{ fit: fits.get(listing.id) }}
                onClick={() => onChoose(listing.id)}
              />
            ))}
          </div>
        </div>
      ))}
    </>
  );
}

export interface Offer {
  state: 'added' | 'builtIn' | 'offered';
  /** Of the variant with this plugin in it. */
  fit: Fit | undefined;
}

interface AddOnsProps {
  addOns: readonly Listing[];
  offerOf(listing: Listing): Offer;
  searching: boolean;
  onToggle(listing: Listing): void;
}

export function AddOns({ addOns, offerOf, searching, onToggle }: AddOnsProps): JSX.Element {
  const misfits = addOns.filter((listing) => offerOf(listing).state === 'offered' && offerOf(listing).fit?.problem);
  return (
    <>
      {groupsOf(addOns.filter((listing) => !misfits.includes(listing))).map(({ heading, listings }) => {
        const inUse = listings.filter((listing) => offerOf(listing).state !== 'offered');
        return (
          <details class="shelf" key={heading} open={searching}>
            <summary>
              <strong>{heading}</strong>
              <span>
                {inUse.map(({ id, name }) => (
                  <b key={id}>{name}</b>
                ))}
                {listings
                  .filter((listing) => !inUse.includes(listing))
                  .map(({ name }) => name)
                  .join(' · ')}
              </span>
            </summary>
            <div class="cards">
              {listings.map((listing) => {
                const offer = offerOf(listing);
                return (
                  <Card
                    key={listing.id}
                    listing={listing}
                    chosen={offer.state !== 'offered'}
                    builtIn={offer.state === 'builtIn'}
                    pieces={listing.role === 'pieces' ? offer : undefined}
                    onClick={() => onToggle(listing)}
                  />
                );
              })}
            </div>
          </details>
        );
      })}
      {misfits.length > 0 && (
        <details class="misfits" open={searching}>
          <summary>{misfits.length === 1 ? 'One does' : `${misfits.length} do`} not fit this game</summary>
          <ul>
            {misfits.map((listing) => (
              <li key={listing.id}>
                <strong>{listing.name}:</strong> {offerOf(listing).fit?.problem?.split('\n')[0]}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
