import { UNREACHABLE } from '../game/api.ts';
import { fileAt } from '../game/built-in.ts';
import { lookForUpgrade } from '../game/upgrade.ts';
import { element } from './screen/element.ts';

const sheets = new Map<string, Promise<unknown>>();

/** Adds one of the style sheets at the top of `web/` to the page, once. */
function loadStyles(name: string): Promise<unknown> {
  const sheet =
    sheets.get(name) ??
    new Promise((onload, reject) => {
      const onerror = (): void => {
        sheets.delete(name);
        void lookForUpgrade();
        reject(new Error(UNREACHABLE.error));
      };
      document.head.append(Object.assign(element('link'), { rel: 'stylesheet', href: fileAt(name), onload, onerror }));
    });
  sheets.set(name, sheet);
  return sheet;
}

/** The play page has a budget, so other screens' larger style sheets come with their code. */
export async function withStyles<T>(sheet: string, module: Promise<T>): Promise<T> {
  // An exported page holds them all.
  return import.meta.exported ? module : (await Promise.all([module, loadStyles(sheet)]))[0];
}
