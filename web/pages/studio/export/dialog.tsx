import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { zip } from '../../../../core/export/cargo.ts';
import { type Parts, pageOf, siteOf } from '../../../../core/export/files.ts';
import { checkGameId } from '../../../../core/export/game.ts';
import { useAction } from '../../../ui/action.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { download } from '../../../ui/download.ts';
import { useLoaded } from '../../../ui/loading.ts';
import { Mistake } from '../../../ui/parts.tsx';
import { Problem } from '../../../ui/problem.tsx';
import type { DraftAssets } from '../assets/draft-assets.ts';
import type { Draft } from '../drafts.ts';
import type { Installed } from '../starts.ts';
import { gatherParts } from './gather.ts';

const KINDS = [
  { extension: 'html', label: 'Download one file', use: 'It opens from disk. Send it to a friend.', make: pageOf },
  {
    extension: 'zip',
    label: 'Download a zip',
    use: 'Upload it to itch.io, or unpack it on any web host.',
    make: (parts: Parts) => zip(siteOf(parts)),
  },
];

function Choices({ parts, draft, onChange }: { parts: Parts } & Pick<Props, 'draft' | 'onChange'>): JSX.Element {
  const [title, setTitle] = useState(draft.exported?.title || parts.game.title);
  const [id, setId] = useState(draft.exported?.id ?? parts.game.id);
  const [saved, setSaved] = useState('');
  const { busy, problem, run } = useAction();
  const save = async ({ extension, make }: (typeof KINDS)[number]): Promise<void> => {
    const game = { ...parts.game, id: checkGameId(id.trim()), title: title.trim() || parts.game.title };
    const name = `${game.named.at(-1)}.${extension}`;
    const content = make({ ...parts, game });
    download(name, content as Uint8Array<ArrayBuffer>);
    onChange({ ...draft, exported: { id: game.id, title: game.title === parts.game.title ? '' : game.title } });
    setSaved(`${name} is ${(content.length / 2 ** 20).toFixed(1)} MB.`);
  };
  return (
    <>
      <div class="field">
        <label for="export-title">Title</label>
        <input id="export-title" type="text" value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
      </div>
      <div class="field">
        <label for="export-id">Id</label>
        <input
          id="export-id"
          type="text"
          spellcheck={false}
          value={id}
          onInput={(event) => setId(event.currentTarget.value)}
        />
        <small class="muted">
          Players’ progress and bests are kept under the id. Give every version of a game the same one.
        </small>
      </div>
      {KINDS.map((kind) => (
        <div class="row" key={kind.extension}>
          <button type="button" class="primary" aria-busy={busy} onClick={() => run(() => save(kind))}>
            {kind.label}
          </button>
          <span class="muted">{kind.use}</span>
        </div>
      ))}
      <Mistake text={problem} />
      {saved && !problem && <p role="status">{saved}</p>}
    </>
  );
}

interface Props {
  draft: Draft;
  installed: Installed;
  assets: DraftAssets;
  onChange(draft: Draft): void;
  onClose(): void;
}

export function ExportDialog({ draft, installed, assets, onChange, onClose }: Props): JSX.Element {
  const { value: parts, problem } = useLoaded(() => gatherParts(draft, installed, assets), []);
  return (
    <Dialog title={`Export ${draft.name}`} class="export" onClose={onClose}>
      <p>An export is your game on a page of its own. It plays with no server, and holds the source of its plugins.</p>
      {problem && <Problem message={problem} />}
      {parts && <Choices {...{ parts, draft, onChange }} />}
      {!parts && !problem && <p class="muted">Gathering its parts…</p>}
    </Dialog>
  );
}
