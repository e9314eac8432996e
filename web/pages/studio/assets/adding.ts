// Takes the files that are dropped on the studio or picked from the disk.
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { checkAsset, checkAssetBytes } from '../../../../core/compiler/assets.ts';
import { messageOf } from '../../../../core/errors.ts';
import { hashBytes, type PluginSource } from '../../../../core/stack/source.ts';
import { addAsset, pathFor } from '../file-edits.ts';
import type { DraftAssets } from './draft-assets.ts';

const TEXT = /\.(m?[jt]s|json|txt)$/i;

interface Adding {
  source: PluginSource;
  assets: DraftAssets;
  onAdd(source: PluginSource, path: string): void;
  /** Hears why each file was refused, or nothing. */
  onDone(problems: string): void;
}

/** Gives a function for picked files. A file that is refused keeps none of the others out. */
export function useAdding(given: Adding): (files: File[]) => Promise<void> {
  // The draft may be typed in while a file is read, or be left for another.
  const latest = useRef<Adding | undefined>(given);
  latest.current = given;
  const add = useMemo(() => {
    const addOne = async (file: File, { source, assets }: Adding): Promise<void> => {
      const path = pathFor(source, file.name);
      checkAssetBytes(file.size, path);
      const bytes = new Uint8Array(await file.arrayBuffer());
      checkAsset(path, bytes);
      const hash = hashBytes(bytes);
      addAsset(source, path, hash, new Map([...assets.sizes, [hash, bytes.length]]));
      await assets.keep(new Map([[hash, bytes]]));
      const now = latest.current;
      if (!now) return;
      now.source = addAsset(now.source, path, hash, assets.sizes);
      now.onAdd(now.source, path);
    };
    return async (files: File[]): Promise<void> => {
      const problems: string[] = [];
      for (const file of files)
        if (latest.current) await addOne(file, latest.current).catch((error) => problems.push(messageOf(error)));
      latest.current?.onDone(problems.map((text) => text[0].toUpperCase() + text.slice(1)).join('\n'));
    };
  }, []);
  useEffect(() => {
    const controller = new AbortController();
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      const files = [...event.dataTransfer.files];
      const target = event.target instanceof Element ? event.target : undefined;
      // The editor pastes a text file, and a chooser takes what is dropped on it.
      const isForEditor = target?.closest('.cm-content') && files.every(({ name }) => TEXT.test(name));
      if (isForEditor || target?.matches('input[type=file]')) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === 'drop') void add(files);
    };
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, take, { capture: true, signal: controller.signal });
    return () => {
      controller.abort();
      latest.current = undefined;
    };
  }, []);
  return add;
}
