// What can be done with a draft as a whole.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../../ui/action.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import type { DraftAssets } from './assets/draft-assets.ts';
import type { DraftList } from './draft-list.ts';
import type { Draft, DraftContent } from './drafts.ts';
import { ExportDialog } from './export/dialog.tsx';
import { fileOf } from './files.ts';
import { OpenDialog } from './open-dialog.tsx';
import { PublishDialog } from './publish-dialog.tsx';
import { ShareDialog } from './share-dialog.tsx';
import type { Installed } from './starts.ts';
import type { Tell } from './storage.ts';

interface Props {
  draftList: DraftList;
  draft: Draft;
  installed: Installed;
  templates: Record<string, string>;
  assets: DraftAssets;
  tell: Tell;
}

export function DraftBar({ draftList, draft, installed, templates, assets, tell }: Props): JSX.Element {
  const [dialog, setDialog] = useState<'open' | 'share' | 'export' | 'delete' | 'publish'>();
  const onClose = (): void => setDialog(undefined);
  const onOpen = (content: DraftContent): void => {
    draftList.open(content);
    onClose();
  };
  const { busy, run } = useAction();
  const save = (): Promise<void> =>
    run(async () => {
      const files = await assets.filesOf(draft.source);
      const { name, content } = fileOf(draft.source, files);
      download(name, content);
      const missing = Object.entries(draft.source.assets ?? {}).flatMap(([path, hash]) =>
        files.has(hash) ? [] : path,
      );
      if (missing.length > 0)
        tell(`${name} lacks ${missing.join(', ')}, which neither this browser nor the server gave.`);
    });
  const remove = (): void => {
    draftList.remove(draft);
    onClose();
  };
  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void =>
    draftList.save(draftList.all.find(({ key }) => key === currentTarget.value) ?? draft);
  return (
    <>
      <select aria-label="Draft" value={draft.key} onChange={choose}>
        {draftList.all
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map(({ key, name }) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
      </select>
      <button type="button" onClick={() => setDialog('open')}>
        New or open
      </button>
      <button type="button" onClick={() => setDialog('delete')}>
        Delete
      </button>
      <span class="spacer" />
      <button type="button" aria-busy={busy} onClick={save}>
        Download
      </button>
      <button type="button" onClick={() => setDialog('share')}>
        Share
      </button>
      <button type="button" onClick={() => setDialog('export')}>
        Export
      </button>
      <button type="button" onClick={() => setDialog('publish')}>
        Publish
      </button>
      {dialog === 'publish' && <PublishDialog draft={draft} assets={assets} onClose={onClose} />}
      {dialog === 'open' && <OpenDialog {...{ installed, templates, assets, onOpen, onClose }} />}
      {dialog === 'share' && <ShareDialog content={draft} onClose={onClose} />}
      {dialog === 'export' && <ExportDialog {...{ draft, installed, assets, onClose }} onChange={draftList.save} />}
      {dialog === 'delete' && (
        <Dialog title={`Delete ${draft.name}?`} onClose={onClose}>
          <p>It is removed from this browser for good. Links and published versions stay as they are.</p>
          <div class="row">
            <button type="button" class="primary" onClick={remove}>
              Delete the draft
            </button>
            <button type="button" onClick={save}>
              Download it first
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
