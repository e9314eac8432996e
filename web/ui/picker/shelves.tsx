// The games to choose from, and what can be stacked on them.
import type { ComponentChildren, JSX } from 'preact';
import { authorOf } from '../../../core/api/browse.ts';
import type { Card } from '../../../core/api/catalogue.ts';
import type { Outline } from '../../game/worker/outline.ts';
import type { Fit } from './fits.ts';
import { gameGroupsOf, groupsOf } from './groups.ts';
import { PAGE_SIZES } from './offers.ts';
import { PieceSet } from './piece-set.tsx';

/** The golden angle: however many cards there are, those that lie near each other are far apart in hue. */
const HUE_STEP = 137.5;

interface CardProps {
  card: Card;
  chosen: boolean;
  /** Part of the game already, so that it cannot be taken out. */
  builtIn?: boolean;
  /** Its colour, in degrees, where its styles use one. */
  hue?: number;
  /** Above its name. */
  children?: ComponentChildren;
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

function CardButton({ card, chosen, builtIn, hue, children, onClick }: CardProps): JSX.Element {
  return (
    <button
      type="button"
      class="card"
      data-plugin={card.id}
      style={{ '--hue': hue }}
      aria-pressed={chosen}
      aria-disabled={builtIn}
      onClick={builtIn ? undefined : onClick}
    >
      {children}
      <CardText card={card} builtIn={builtIn} />
    </button>
  );
}

function Pieces({ outline }: { outline?: Outline }): JSX.Element {
  return (
    <span aria-hidden="true">
      <PieceSet outline={outline} most={outline && outline.pieces.length > 7 ? 5 : 7} cell={8} />
    </span>
  );
}

interface GamesProps {
  games: readonly Card[];
  /** The ids that the variant names. */
  chosen: readonly string[];
  posterOf(card: Card): JSX.Element;
  aimOf(card: Card): string | undefined;
  onChoose(card: Card): void;
}

export function Games({ games, chosen, posterOf, aimOf, onChoose }: GamesProps): JSX.Element {
  return (
    <>
      {gameGroupsOf(games, PAGE_SIZES.game).map(({ heading, cards }, index) => (
        <div key={`${index} ${heading}`}>
          {(index > 0 || cards[0].base !== null) && <h3 class="caption">{heading}</h3>}
          <div class={cards[0].base === null ? 'cards' : 'cards goals'}>
            {cards.map((card, place) => (
              <CardButton
                key={card.id}
                card={card}
                chosen={chosen.includes(card.id)}
                hue={place * HUE_STEP}
                onClick={() => onChoose(card)}
              >
                {posterOf(card)}
                {card.base !== null && <span class="aim">{aimOf(card)}</span>}
              </CardButton>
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
                    onClick={() => onToggle(card)}
                  >
                    {card.role === 'pieces' && isTried(card) && <Pieces outline={offer.fit?.outline} />}
                  </CardButton>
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
