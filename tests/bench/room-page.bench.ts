// What a frame costs a page that plays in a full room.
import { clientAt } from '../support/server-client.ts';
import { reportFrames, withPage } from './chromium.ts';
import { fullBoardFolder } from './page.bench.ts';
import { withServer } from './site.ts';

export default function run() {
  return withServer(['--plugins', fullBoardFolder()], (url) =>
    withPage(async (page) => {
      const { body: room } = await clientAt(url).post('/api/rooms', { variant: 'guideline+full-board' });
      await page.goto(`${url}/?room=${room.id}`);
      for (let bots = 0; bots < 15; bots++) await page.getByRole('button', { name: 'Add a bot' }).click();
      await page.getByRole('button', { name: 'Ready' }).click();
      await page.locator('main .game[data-phase="running"]').waitFor();
      await reportFrames('in a 16-player room', page).catch(async (error) => {
        throw new Error(`${error.message} ${await page.locator('.problem').allTextContents()}`);
      });
    }),
  );
}
