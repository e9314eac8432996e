import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Card, type CataloguePage, LONGEST_SEARCH, SORTS, type Sort } from '../../../core/api/catalogue.ts';
import type { SiteListing } from '../../../core/api/mods.ts';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf, modAddress, type Query } from '../../ui/address.ts';
import { useTitle } from '../../ui/hooks.ts';
import { countOf, Day, Mistake } from '../../ui/parts.tsx';
import { loadPages, More, SearchField, useBrowser, useFollowed } from '../../ui/picker/catalogue.tsx';
import { CardText } from '../../ui/picker/shelves.tsx';
import { GamePicture } from '../../ui/picture/picture.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { OwnMods } from './own-mods.tsx';

const PAGE_SIZES = { published: 48, host: 96 };
const ADDRESS_PAUSE_MS = 100;
const SORT_LABELS: Record<Sort, string> = { newest: 'Newest', played: 'Most played' };

function ModCard({ card }: { card: Card }): JSX.Element {
  const { id, hash, players, publishedAt } = card;
  return (
    <a class="button card" href={modAddress(id)}>
      <GamePicture of={{ plugin: `${id}@${hash}` }} />
      <span class="mod-words">
        <CardText card={card} />
        <small class="mod-figure">
          {players !== undefined && !card.isSkin && countOf(players, 'player')}
          {publishedAt !== undefined && <Day at={publishedAt} />}
        </small>
      </span>
    </a>
  );
}

interface ShelfProps {
  heading: string;
  page: CataloguePage;
  none: string;
  onMore(): void;
}

function Shelf({ heading, page, none, onMore }: ShelfProps): JSX.Element {
  return (
    <section aria-label={heading}>
      <h2>{heading}</h2>
      {page.total === 0 && <p class="empty">{none}</p>}
      <div class="mod-cards">
        {page.cards.map((card) => (
          <ModCard key={card.id} card={card} />
        ))}
      </div>
      <More page={page} what="mods" onClick={onMore} />
    </section>
  );
}

const sortNamed = (name: string | undefined): Sort | undefined => SORTS.find((each) => each === name);

export function ModsPage({ query }: { query: Query }): JSX.Element {
  const asked = query.search?.slice(0, LONGEST_SEARCH) ?? '';
  const browser = useBrowser<SiteListing['origin']>(asked);
  const [sort, setSort] = useState(sortNamed(query.sort));
  useLayoutEffect(() => {
    if (asked !== browser.browsing.search) browser.setSearch(asked);
    setSort(sortNamed(query.sort));
  }, [query]);
  const address = addressOf({ screen: 'mods', search: browser.browsing.search || undefined, sort });
  useLayoutEffect(() => {
    // Not at each key, as Safari throws if the address changes too often.
    const timer = setTimeout(() => history.replaceState(null, '', address), ADDRESS_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [address]);
  const { value, problem } = useFollowed(
    async (revision) => {
      const { search, pages } = browser.browsing;
      const from = (origin: SiteListing['origin']): Promise<CataloguePage> =>
        loadPages({ origin, search, sort, limit: PAGE_SIZES[origin] }, pages[origin] ?? 1);
      const [published, host] = await Promise.all([from('published'), from('host')]);
      return { revision, search, published, host };
    },
    [browser.browsing, sort],
  );
  const { site } = useAccount();
  useTitle('Mods');
  if (problem && !value) return <ProblemPage title="The mods cannot be listed" message={problem} />;
  if (!value) return <main class="waiting">Heating the forge…</main>;
  const { revision, search, published, host } = value;
  const unmatched = `Nothing matches “${search}”.`;
  const none = site?.publishing === 'closed' ? 'This server takes no mods.' : 'Nobody has published a mod here yet.';
  return (
    <main class="site">
      <div class="heading mods-heading">
        <h1>Mods</h1>
        <div class="row mod-search">
          <SearchField browser={browser} label="Search mods" hint="Search mods" />
          <select
            aria-label="Order"
            value={sort ?? ''}
            onChange={(event) => setSort(sortNamed(event.currentTarget.value))}
          >
            <option value="">Authors in turn</option>
            {SORTS.map((each) => (
              <option key={each} value={each}>
                {SORT_LABELS[each]}
              </option>
            ))}
          </select>
        </div>
        <a class="button primary" href="studio">
          Make one
        </a>
      </div>
      <Mistake text={problem} />
      {!search && <OwnMods revision={revision} />}
      <Shelf
        heading="From players"
        page={published}
        onMore={() => browser.showMore('published')}
        none={search ? unmatched : none}
      />
      <Shelf heading="This server’s own" page={host} onMore={() => browser.showMore('host')} none={unmatched} />
    </main>
  );
}
