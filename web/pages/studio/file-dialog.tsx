import type { JSX } from 'preact';
import type { PluginSource } from '../../../core/stack/source.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Act, LineForm } from '../../ui/parts.tsx';
import { addFile, removeFile, renameFile } from './file-edits.ts';
import { ACCEPTED_ASSETS } from './files.ts';

interface Props {
  source: PluginSource;
  /** `shown` is the file to show next. */
  onChange(source: PluginSource, shown: string): void;
  onClose(): void;
}

export function AddFileDialog({
  source,
  onChange,
  onPick,
  onClose,
}: Props & { onPick(files: File[]): void }): JSX.Element {
  const add = async (path: string): Promise<void> => {
    onChange(addFile(source, path), path);
    onClose();
  };
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onPick([...(currentTarget.files ?? [])]);
    onClose();
  };
  return (
    <Dialog title="Add a file" onClose={onClose}>
      <p>It becomes part of the plugin once another file imports it.</p>
      <LineForm label="File name" button="Add" onSubmit={add} />
      <h3 class="caption">A picture or a sound</h3>
      <div class="row">
        <label class="button chooser">
          Choose files…
          <input type="file" accept={ACCEPTED_ASSETS} multiple onChange={pick} />
        </label>
      </div>
      <p class="muted">
        PNG, WebP, Ogg, MP3 or WAV, up to 8 MB in all. You can also drop them on the studio. One with the name of a file
        in this draft replaces it.
      </p>
    </Dialog>
  );
}

export function ChangeFileDialog({ source, path, onChange, onClose }: Props & { path: string }): JSX.Element {
  const change = (changed: PluginSource, shown: string): void => {
    onChange(changed, shown);
    onClose();
  };
  return (
    <Dialog title={path} onClose={onClose}>
      <p>Renaming it changes its imports too.</p>
      <LineForm
        label="File name"
        button="Rename"
        initial={path}
        onSubmit={async (to) => change(renameFile(source, path, to), to)}
      />
      {path === source.entry ? (
        <p class="muted">The plugin starts in this file, so it cannot be removed.</p>
      ) : (
        <div class="row">
          <Act
            question={`Remove ${path} from this draft? Its text is lost.`}
            onAct={async () => change(removeFile(source, path), source.entry)}
          >
            Remove
          </Act>
        </div>
      )}
    </Dialog>
  );
}
