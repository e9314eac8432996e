import { phaseIs } from '../support/browser.ts';

export function button(page, name: string) {
  return page.getByRole('button', { name, exact: true });
}

export function link(page, name: string) {
  return page.getByRole('link', { name, exact: true });
}

/** Replaces the text in the editor, as a paste would. */
export async function writeCode(page, text: string): Promise<void> {
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}

export async function codeIn(page): Promise<string> {
  return (await page.locator('.cm-line').allTextContents()).join('\n');
}

export async function errorIn(page): Promise<string> {
  return (await page.locator('.trouble pre').allTextContents()).join();
}

export async function playIn(page): Promise<void> {
  await button(page, 'Play').click();
  await phaseIs(page, 'running');
}

export async function giveName(page, name: string): Promise<void> {
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Save name').click();
  await button(page, 'I have kept it').click();
}
