import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const needed = (column: ColumnDefinitionBuilder) => column.notNull();
const player = (column: ColumnDefinitionBuilder) => column.notNull().references('players.id');

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('progress')
    .addColumn('player', 'text', player)
    .addColumn('plugin', 'text', needed)
    .addColumn('data', 'text', needed)
    .addColumn('ranked', 'integer', needed)
    .addColumn('saved_at', 'double precision', needed)
    .addPrimaryKeyConstraint('progress_key', ['player', 'plugin'])
    .execute();
  await schema
    .createTable('earned')
    .addColumn('player', 'text', player)
    .addColumn('digest', 'text', needed)
    .addPrimaryKeyConstraint('earned_key', ['player', 'digest'])
    .execute();
}
