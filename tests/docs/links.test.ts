import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../host/package.ts';
import { PAGES, textOf } from './examples.ts';

const proseOf = (page: string) => textOf(page).replace(/^ *```.*?^ *```/gms, '');

function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.for(PAGES)('each link in %s leads to a page and a heading', (page) => {
  const words = proseOf(page).replace(/`.*?`/g, '');
  const links = [...words.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README lists every page', () => {
  expect(PAGES.filter((page) => page !== 'README.md' && !textOf('README.md').includes(`(${page})`))).toEqual([]);
});
