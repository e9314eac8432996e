// The games to choose from, and what can be stacked on them.
import type { JSX } from 'preact';
import { authorOf } from '../../../core/api/browse.ts';
import type { Card } from '../../../core/api/catalogue.ts';
import type { Fit } from './fits.ts';
import { type Group, groupsOf } from './groups.ts';
import { PAGE_SIZES } from './offers.ts';
import { PieceSet } from './piece-set.tsx';

interface CardProps {
  card: Card;
  chosen: boolean;
  /** Part of the game already, so that it cannot be taken out. */
  builtIn?: boolean;
  pieces?: { fit: Fit | undefined };
  onClick(): void;
}

export function CardText({ card, builtIn }: Pick<CardProps, 'card' | 'builtIn'>): JSX.Element {
  const author = authorOf(card);
  return (
    <>
      <strong>
        <bdi>{card.name}</bdi> {builtIn && <small>built in</small>}
        {card.isSkin && <small>skin</small>}
      </strong>
      {author && (
        <small>
          by <bdi>{author}</bdi>
        </small>
      )}
      <span class="muted" dir="auto">
        {card.description}
      </span>
    </>
  );
}

function CardButton({ card, chosen, builtIn, pieces, onClick }: CardProps): JSX.Element {
  const outline = pieces?.fit?.outline;
  return (
    <button
      type="button"
      class="card"
      data-plugin={card.id}
      aria-pressed={chosen}
      aria-disabled={builtIn}
      onClick={builtIn ? undefined : onClick}
    >
      {pieces && (
        <span aria-hidden="true">
          <PieceSet outline={outline} most={outline && outline.pieces.length > 7 ? 5 : 7} cell={8} />
        </span>
      )}
      <CardText card={card} builtIn={builtIn} />
    </button>
  );
}

interface GamesProps {
  games: readonly Card[];
  chosen: string | undefined;
  fits: ReadonlyMap<string, Fit>;
  isTried(card: Card): boolean;
  onChoose(id: string): void;
}

export function Games({ games, chosen, fits, isTried, onChoose }: GamesProps): JSX.Element {
  // Each page is grouped apart, so that the next one appears where its button was.
  const groups: Group[] = [];
  for (let first = 0; first < games.length; first += PAGE_SIZES.game) {
    for (const group of groupsOf(games.slice(first, first + PAGE_SIZES.game))) {
      const last = groups.at(-1);
      if (last?.heading === group.heading) last.cards.push(...group.cards);
      else groups.push(group);
    }
  }
  return (
    <>
      {groups.map(({ heading, cards }, index) => (
        <div key={`${index} ${heading}`}>
          {(index > 0 || heading !== 'Games') && <h3 class="caption">{heading}</h3>}
          <div class="cards">
            {cards.map((card) => (
              <CardButton
                key={card.id}
                card={card}
                chosen={card.id === chosen}
                pieces={isTried(card) ? { fit: fits.get(card.id) } : undefined}
                onClick={() => onChoose(card.id)}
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
  addOns: readonly Card[];
  offerOf(card: Card): Offer;
  isTried(card: Card): boolean;
  searching: boolean;
  onToggle(card: Card): void;
}

export function AddOns({ addOns, offerOf, isTried, searching, onToggle }: AddOnsProps): JSX.Element {
  const misfits = addOns.filter((card) => offerOf(card).state === 'offered' && offerOf(card).fit?.problem);
  return (
    <>
      {groupsOf(addOns.filter((card) => !misfits.includes(card))).map(({ heading, cards }) => {
        const inUse = cards.filter((card) => offerOf(card).state !== 'offered');
        return (
          <details class="shelf" key={heading} open={searching}>
            <summary>
              <strong>{heading}</strong>
              <span>
                {inUse.map(({ id, name }) => (
                  <b key={id}>{name}</b>
                ))}
                {cards
                  .filter((card) => !inUse.includes(card))
                  .map(({ name }) => name)
                  .join(' · ')}
              </span>
            </summary>
            <div class="cards">
              {cards.map((card) => {
                const offer = offerOf(card);
                return (
                  <CardButton
                    key={card.id}
                    card={card}
                    chosen={offer.state !== 'offered'}
                    builtIn={offer.state === 'builtIn'}
                    pieces={card.role === 'pieces' && isTried(card) ? offer : undefined}
                    onClick={() => onToggle(card)}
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
            {misfits.map((card) => (
              <li key={card.id}>
                <strong>{card.name}:</strong> {offerOf(card).fit?.problem?.split('\n')[0]}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
