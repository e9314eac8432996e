// Building a query's SQL costs several times what running it does, so those of every ranked run are built once.
import type { Compilable, CompiledQuery, QueryResult } from 'kysely';
import type { Db } from './tables.ts';

/** Stands for a value while the query is built. */
class Slot {
  constructor(readonly name: string) {}
}

/**
 * `build` is called once for each database, with stand-ins for the values. So it may only place them in the query,
 * and every call must give values of the same names.
 */
export function prepared<Values extends object, Row>(
  build: (db: Db, values: Values) => Compilable<Row>,
): (db: Db, values: Values) => Promise<QueryResult<Row>> {
  const queries = new WeakMap<object, CompiledQuery<Row>>();
  return (db, values) => {
    // A transaction has its database's adapter.
    const { adapter } = db.getExecutor();
    let query = queries.get(adapter);
    if (!query) {
      query = build(
        db,
        Object.fromEntries(Object.keys(values).map((name) => [name, new Slot(name)])) as Values,
      ).compile();
      queries.set(adapter, query);
    }
    const parameters = query.parameters.map((each) =>
      each instanceof Slot ? values[each.name as keyof Values] : each,
    );
    return db.executeQuery({ ...query, parameters });
  };
}
