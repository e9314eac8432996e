import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const needed = (column: ColumnDefinitionBuilder) => column.notNull();
const score = (column: ColumnDefinitionBuilder) => column.notNull().references('scores.id');

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const steps = [
    schema.createIndex('scores_by_key').on('scores').columns(['board', 'sort_key']),
    schema
      .createTable('copies')
      .addColumn('id', 'text', (column) => score(column).primaryKey())
      .addColumn('run', 'text', score),
    schema.createIndex('copies_by_run').on('copies').column('run'),
    schema
      .createTable('stays')
      .addColumn('id', 'text', (column) => column.notNull().primaryKey())
      .addColumn('target', 'text', needed)
      .addColumn('final', 'integer', needed)
      .addColumn('reason', 'text', needed),
    schema.createIndex('stays_by_final').on('stays').columns(['final', 'target']),
    schema
      .createTable('carries')
      .addColumn('source', 'text', (column) => column.notNull().references('boards.hash'))
      .addColumn('target', 'text', needed)
      .addColumn('seen', 'integer', needed)
      .addColumn('place', 'text')
      .addColumn('total', 'integer', needed)
      .addColumn('carried', 'integer', needed)
      .addColumn('stayed', 'integer', needed)
      .addColumn('holder', 'text', needed)
      .addColumn('held_until', 'double precision', needed)
      .addPrimaryKeyConstraint('carries_key', ['source', 'target']),
    schema.createIndex('carries_by_target').on('carries').column('target'),
  ];
  for (const step of steps) await step.execute();
}
