// Arguments that several commands share.
import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import { type Catalogue, openCatalogue } from '../plugins/catalogue.ts';
import { printable } from './report.ts';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function pluginsOption(): Option {
  return new Option('--plugins <dir>', 'a folder of your own plugins (default: ./plugins, if there is one)').env(
    'MINOSMITH_PLUGINS',
  );
}

export function pluginsFolder(given: string | undefined): string | undefined {
  return given ?? (existsSync('plugins') ? 'plugins' : undefined);
}

/** Broken files are reported on standard error. */
export function catalogueFor(given: string | undefined): Catalogue {
  const catalogue = openCatalogue(pluginsFolder(given));
  for (const { path, message } of catalogue.problems) console.error(printable(`Skipped ${path}\n${message}\n`));
  return catalogue;
}
