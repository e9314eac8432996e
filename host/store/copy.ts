// Copying and comparing whole sites. Tables and columns are read from SQLite's schema, so none can be forgotten.
import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Db } from './tables.ts';

/** A row may hold a megabyte or two. */
const ROWS_AT_ONCE = 100;

export interface Table {
  name: string;
  columns: string[];
}

/** Gives a table's rows, a few at a time and in any order. */
export type Reader = (table: Table) => AsyncIterable<unknown[][]>;

export type Census = Record<string, { rows: number; sum: string }>;

/** Each comes after those that it refers to. */
export async function tablesOf(sqlite: Db): Promise<Table[]> {
  const found = await sqlite.introspection.getTables();
  const waiting = new Map(found.filter(({ isView }) => !isView).map((table) => [table.name, table]));
  const tables: Table[] = [];
  const place = async (name: string): Promise<void> => {
    const table = waiting.get(name);
    if (!table) return;
    waiting.delete(name);
    const keys = await sql<{ table: string }>`select "table" from pragma_foreign_key_list(${name})`.execute(sqlite);
    for (const key of keys.rows) await place(key.table);
    tables.push({ name, columns: table.columns.map((column) => column.name) });
  };
  for (const { name } of found) await place(name);
  return tables;
}

const listOf = (columns: string[]) => sql.join(columns.map((column) => sql.id(column)));

function valuesOf(rows: Record<string, unknown>[], columns: string[]): unknown[][] {
  const plain = (value: unknown) => (value instanceof ArrayBuffer ? Buffer.from(value) : value);
  return rows.map((row) => columns.map((column) => plain(row[column])));
}

export function sqliteReader(db: Db): Reader {
  return async function* ({ name, columns }) {
    for (let after = Number.MIN_SAFE_INTEGER; ; ) {
      const { rows } = await sql<{ _place: number }>`select rowid as _place, ${listOf(columns)} from ${sql.id(name)}
        where rowid > ${after} order by rowid limit ${ROWS_AT_ONCE}`.execute(db);
      if (rows.length === 0) return;
      after = rows[rows.length - 1]._place;
      yield valuesOf(rows, columns);
    }
  };
}

export function postgresReader(transaction: Db): Reader {
  return async function* ({ name, columns }) {
    await sql`declare reading no scroll cursor for select ${listOf(columns)} from ${sql.id(name)}`.execute(transaction);
    for (;;) {
      const next = sql<Record<string, unknown>>`fetch ${sql.lit(ROWS_AT_ONCE)} from reading`;
      const { rows } = await next.execute(transaction);
      if (rows.length === 0) break;
      yield valuesOf(rows, columns);
    }
    await sql`close reading`.execute(transaction);
  };
}

/** Counts each table's rows and adds up their hashes, so that their order does not matter. */
export async function censusOf(tables: Table[], read: Reader): Promise<Census> {
  const census: Census = {};
  for (const table of tables) {
    let [rows, sum] = [0, 0n];
    for await (const batch of read(table)) {
      rows += batch.length;
      for (const row of batch) sum += BigInt(`0x${createHash('sha256').update(JSON.stringify(row)).digest('hex')}`);
    }
    census[table.name] = { rows, sum: sum.toString(16) };
  }
  return census;
}

/** The tables that differ. One that a census lacks counts as empty, as a later migration would leave it. */
export function differences(a: Census, b: Census): string[] {
  return Object.keys({ ...a, ...b }).filter((name) => (a[name]?.sum ?? '0') !== (b[name]?.sum ?? '0'));
}

/** Replaces all that `to` holds. */
export async function copyTables(tables: Table[], read: Reader, to: Db): Promise<void> {
  for (const { name } of tables.toReversed()) await sql`delete from ${sql.id(name)}`.execute(to);
  for (const table of tables) {
    for await (const batch of read(table)) {
      const rows = sql.join(batch.map((row) => sql`(${sql.join(row)})`));
      await sql`insert into ${sql.id(table.name)} (${listOf(table.columns)}) values ${rows}`.execute(to);
    }
  }
}
