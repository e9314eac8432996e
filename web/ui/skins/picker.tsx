// The skins on offer, a page at a time.
import type { JSX } from 'preact';
import { authorOf } from '../../../core/api/browse.ts';
import type { CataloguePage } from '../../../core/api/catalogue.ts';
import type { SiteListing } from '../../../core/api/mods.ts';
import { Listings, loadCatalogue } from '../../game/listings.ts';
import { changeSettings, getSettings, useSettings } from '../../settings/store.ts';
import { loadPages, More, SearchField, useBrowser, useFollowed } from '../picker/catalogue.tsx';
import { SkinPreview } from './preview.tsx';

/** Few, as each one that is shown has its pictures fetched. */
const PAGE_SIZE = 9;

interface Shelf {
  page: CataloguePage;
  skins: SiteListing[];
  search: string;
}

/** The one that is picked comes first if it lies beyond the open pages. */
async function loadShelf(search: string, pages: number): Promise<Shelf> {
  const page = await loadPages({ kind: 'skin', search, limit: PAGE_SIZE, listings: 'true' }, pages);
  const ids = page.cards.map(({ id }) => id);
  const { skin } = getSettings();
  if (skin && !search && !ids.includes(skin) && (await loadCatalogue({ kind: 'skin', ids: skin })).total > 0)
    ids.unshift(skin);
  const listings = new Listings().add(page.listings);
  await listings.fetch(ids);
  return { page, search, skins: ids.flatMap((id) => listings.get(id) ?? []) };
}

function SkinCard({ listing }: { listing?: SiteListing }): JSX.Element {
  const id = listing?.id ?? null;
  const author = listing && authorOf(listing);
  return (
    <button
      type="button"
      aria-pressed={useSettings().skin === id}
      title={listing?.description ?? 'Each game in its own look.'}
      onClick={() => changeSettings({ skin: id })}
    >
      <SkinPreview skin={listing?.skin} />
      <bdi>{listing?.name ?? 'None'}</bdi>
      {author && (
        <small class="muted">
          by <bdi>{author}</bdi>
        </small>
      )}
    </button>
  );
}

export function SkinPicker(): JSX.Element {
  const browser = useBrowser<'skin'>();
  const { search, pages } = browser.browsing;
  const { value: shelf, problem } = useFollowed(() => loadShelf(search, pages.skin ?? 1), [browser.browsing]);
  const { skin } = useSettings();
  const picked = shelf?.skins.find(({ id }) => id === skin);
  const note = (): string | undefined => {
    if (problem || !shelf) return problem ?? 'Fetching the skins…';
    if (shelf.search) return shelf.page.total === 0 ? `Nothing matches “${shelf.search}”.` : picked?.description;
    if (skin === null) return 'A skin changes how every game looks and sounds, and never a score.';
    return picked?.description ?? `The skin “${skin}” is not on offer here, so games are shown without it.`;
  };
  return (
    <section class="skin-picker" aria-label="Skin">
      <div class="heading">
        <h3 class="caption">Skin</h3>
        {shelf && (search || shelf.search || shelf.page.total > PAGE_SIZE) && (
          <SearchField browser={browser} label="Search skins" hint="Search skins" />
        )}
      </div>
      <div class="skins">
        <SkinCard />
        {shelf?.skins.map((listing) => (
          <SkinCard key={listing.id} listing={listing} />
        ))}
      </div>
      {shelf && <More page={shelf.page} what="skins" onClick={() => browser.showMore('skin')} />}
      <p class="muted" dir="auto" aria-live="polite">
        {note()}
      </p>
    </section>
  );
}
