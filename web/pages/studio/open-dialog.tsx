// Everything that a draft can start from.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MOST_CARDS } from '../../../core/api/catalogue.ts';
import { AssetGatherer } from '../../../core/compiler/assets.ts';
import { messageOf } from '../../../core/errors.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { labelOf } from '../../ui/format.ts';
import { useIsShown } from '../../ui/is-shown.ts';
import { loadPages, More, SearchField, useBrowser, useFollowed } from '../../ui/picker/catalogue.tsx';
import { groupsOf } from '../../ui/picker/groups.ts';
import { Problem } from '../../ui/problem.tsx';
import type { DraftAssets } from './assets/draft-assets.ts';
import type { DraftContent } from './drafts.ts';
import { ACCEPTED, sourceOf } from './files.ts';
import { fromServer, fromTemplate, type Installed } from './starts.ts';

interface Props {
  installed: Installed;
  templates: Record<string, string>;
  assets: DraftAssets;
  onOpen(content: DraftContent): void;
  onClose(): void;
}

export function OpenDialog({ installed, templates, assets, onOpen, onClose }: Props): JSX.Element {
  const browser = useBrowser<'all'>();
  const { search, pages } = browser.browsing;
  const found = useFollowed(() => loadPages({ search, limit: MOST_CARDS }, pages.all ?? 1), [browser.browsing]);
  const [problem, setProblem] = useState('');
  const isShown = useIsShown();
  const open = (loading: Promise<DraftContent>): Promise<void> =>
    loading.then(
      (content) => void (isShown() && onOpen(content)),
      (error) => setProblem(messageOf(error)),
    );
  const fromFiles = async (files: File[]): Promise<DraftContent> => {
    const gatherer = new AssetGatherer();
    const source = await sourceOf(files, gatherer);
    await assets.keep(gatherer.files);
    return { source, base: null };
  };
  const onFiles = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    input.value = '';
    if (files.length > 0) void open(fromFiles(files));
  };
  const groups = groupsOf(found.value?.cards ?? installed.cards);
  return (
    <Dialog title="Start a draft" onClose={onClose}>
      {problem && <Problem message={problem} />}
      <h3 class="caption">From a template or a file</h3>
      <div class="row">
        {Object.entries(templates).map(([name, text]) => (
          <button type="button" key={name} onClick={() => onOpen(fromTemplate(name, text))}>
            {labelOf(name)}
          </button>
        ))}
        <label class="button chooser">
          Open a file…
          <input type="file" accept={ACCEPTED} multiple onChange={onFiles} />
        </label>
      </div>
      <h3 class="caption">From a plugin on this server</h3>
      <SearchField browser={browser} label="Search the plugins" hint="Search" />
      {found.problem && <Problem message={found.problem} />}
      <div class="starts">
        {groups.length === 0 && <p class="muted">No plugin matches.</p>}
        {groups.map(({ heading, cards: members }) => (
          <div class="row" key={heading}>
            <span class="muted">{heading}</span>
            {members.map(({ id, description }) => (
              <button type="button" key={id} title={description} onClick={() => open(fromServer(id, installed))}>
                {id}
              </button>
            ))}
          </div>
        ))}
      </div>
      {found.value && <More page={found.value} what="plugins" onClick={() => browser.showMore('all')} />}
    </Dialog>
  );
}
