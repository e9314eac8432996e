import type { JSX } from 'preact';
import type { CataloguePage } from '../../../core/api/catalogue.ts';
import type { SiteListing } from '../../../core/api/mods.ts';
import { useAccount } from '../../ui/account/account.ts';
import { modAddress } from '../../ui/address.ts';
import { useTitle } from '../../ui/hooks.ts';
import { Mistake } from '../../ui/parts.tsx';
import { loadPages, More, SearchField, useBrowser, useFollowed } from '../../ui/picker/catalogue.tsx';
import { CardText } from '../../ui/picker/shelves.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { OwnMods } from './own-mods.tsx';

const PAGE_SIZES = { published: 48, host: 96 };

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
      <div class="cards">
        {page.cards.map((card) => (
          <a key={card.id} class="button card" href={modAddress(card.id)}>
            <CardText card={card} />
          </a>
        ))}
      </div>
      <More page={page} what="mods" onClick={onMore} />
    </section>
  );
}

export function ModsPage(): JSX.Element {
  const browser = useBrowser<SiteListing['origin']>();
  const { value, problem } = useFollowed(
    async (revision) => {
      const { search, pages } = browser.browsing;
      const from = (origin: SiteListing['origin']): Promise<CataloguePage> =>
        loadPages({ origin, search, limit: PAGE_SIZES[origin] }, pages[origin] ?? 1);
      const [published, host] = await Promise.all([from('published'), from('host')]);
      return { revision, search, published, host };
    },
    [browser.browsing],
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
      <div class="heading">
        <h1>Mods</h1>
        <div class="row">
          <SearchField browser={browser} label="Search mods" hint="Search mods" />
          <a class="button primary" href="studio">
            Make one
          </a>
        </div>
      </div>
      <Mistake text={problem} />
      <OwnMods revision={revision} />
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
