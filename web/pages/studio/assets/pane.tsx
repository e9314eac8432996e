// One picture or sound of a draft, in the editor's place.
import type { JSX } from 'preact';
import type { PluginSource } from '../../../../core/stack/source.ts';
import { AssetView } from '../../../ui/mods/assets.tsx';
import { Act, LineForm } from '../../../ui/parts.tsx';
import { importAsset, isImported, removeFile, renameFile } from '../file-edits.ts';
import type { DraftAssets } from './draft-assets.ts';

const ABSENT =
  'This file is not in this browser, and the server did not give it. Add a file of this name in its place.';

interface Props {
  source: PluginSource;
  path: string;
  hash: string;
  assets: DraftAssets;
  /** `shown` is the file to show next. */
  onChange(source: PluginSource, shown: string): void;
}

export function AssetPane({ source, path, hash, assets, onChange }: Props): JSX.Element {
  const { entry } = source;
  const imported = isImported(source, path);
  return (
    <section class="asset-pane" aria-label={path}>
      <AssetView key={`${hash} ${assets.revision}`} path={path} hash={hash} load={assets.load} absent={ABSENT} />
      <p class="muted">
        {imported ? 'Renaming it changes its imports too.' : 'It becomes part of the plugin once a file imports it.'}
      </p>
      <LineForm
        label="File name"
        button="Rename"
        initial={path}
        onSubmit={async (to) => onChange(renameFile(source, path, to), to)}
      />
      <div class="row">
        {!imported && (
          <button type="button" class="primary" onClick={() => onChange(importAsset(source, path), entry)}>
            Import it in {entry}
          </button>
        )}
        <Act question={`Remove ${path} from this draft?`} onAct={async () => onChange(removeFile(source, path), entry)}>
          Remove
        </Act>
      </div>
    </section>
  );
}
