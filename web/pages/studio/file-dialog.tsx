import type { JSX } from 'preact';
import { Refusal } from '../../../core/errors.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { LineForm } from '../../ui/parts.tsx';

const PATH = /^([\w-]+\/)*[\w-][\w.-]*\.(m?[jt]s|json)$/;

interface Props {
  taken: readonly string[];
  onAdd(path: string): void;
  onClose(): void;
}

export function FileDialog({ taken, onAdd, onClose }: Props): JSX.Element {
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
  return (
    <Dialog title="Add a file" onClose={onClose}>
      <p>It becomes part of the plugin once another file imports it.</p>
      <LineForm label="File name" button="Add" onSubmit={add} />
    </Dialog>
  );
}
