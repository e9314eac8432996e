import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

interface Tables {
  players: { id: string; name: string | null };
  early_names: { player: string; name: string };
}

const needed = (column: ColumnDefinitionBuilder) => column.notNull();
const player = (column: ColumnDefinitionBuilder) => column.notNull().primaryKey().references('players.id');

export async function up(db: Kysely<Tables>): Promise<void> {
  const { schema } = db;
  const named = db.selectFrom('players').select(['id', 'name']).where('name', 'is not', null);
  const steps = [
    schema.alterTable('players').addColumn('deleted', 'integer', (column) => column.notNull().defaultTo(0)),
    schema.createIndex('scores_by_time').on('scores').columns(['player', 'created_at']),
    schema.createIndex('scores_by_history').on('scores').columns(['player', 'board', 'state', 'created_at']),
    schema
      .createTable('settings')
      .addColumn('player', 'text', player)
      .addColumn('revision', 'integer', needed)
      .addColumn('data', 'text', needed),
    schema.createTable('erasures').addColumn('player', 'text', player).addColumn('name', 'text'),
    schema.createTable('early_names').addColumn('player', 'text', player).addColumn('name', 'text', needed),
    db.insertInto('early_names').columns(['player', 'name']).expression(named),
  ];
  for (const step of steps) await step.execute();
}
