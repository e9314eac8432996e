import type { JSX } from 'preact';
import { Refusal } from '../../../core/errors.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { LineForm } from '../../ui/parts.tsx';
import { ACCEPTED_ASSETS } from './files.ts';

const PATH = /^([\w-]+\/)*[\w-][\w.-]*\.(m?[jt]s|json)$/;

interface Props {
  taken: readonly string[];
  onAdd(path: string): void;
  onPick(files: File[]): void;
  onClose(): void;
}

export function FileDialog({ taken, onAdd, onPick, onClose }: Props): JSX.Element {
  const add = async (path: string): Promise<void> => {
    if (!PATH.test(path))
      throw new Refusal(
        'wrong-value',
        { field: 'path' },
        'Give a name such as kicks.ts, parts/kicks.js or levels.json.',
      );
    // On most disks these would be one file.
    if (taken.some((other) => other.toLowerCase() === path.toLowerCase()))
      throw new Refusal('duplicate', { what: 'file', name: path }, `This draft has a file named ${path} already.`);
    onAdd(path);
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
