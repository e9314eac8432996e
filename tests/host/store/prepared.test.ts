import { expect, onTestFinished, test, vi } from 'vitest';
import { prepared } from '../../../host/store/prepared.ts';
import { openSqlite } from '../../../host/store/sqlite.ts';
import { folderWith } from '../../support/files.ts';

test('a query is built once for a database and its transactions, and takes new values each time', async () => {
  const db = openSqlite(folderWith({}));
  onTestFinished(() => db.destroy());
  const build = vi.fn((each, { a, b }) =>
    each.selectNoFrom((eb) => [eb.val(b).as('b'), eb.val(7).as('c'), eb.val(a).as('a')]),
  );
  const select = prepared(build);
  expect((await select(db, { a: 1, b: "it's" })).rows).toEqual([{ a: 1, b: "it's", c: 7 }]);
  const inside = await db.transaction().execute((each) => select(each, { b: null, a: 2 }));
  expect(inside.rows).toEqual([{ a: 2, b: null, c: 7 }]);
  expect(build).toHaveBeenCalledOnce();
});
