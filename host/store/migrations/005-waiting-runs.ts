import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const needed = (column: ColumnDefinitionBuilder) => column.notNull();

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('waiting_runs')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey().references('tickets.id').onDelete('cascade'))
    .addColumn('state', 'text', needed)
    .addColumn('address', 'text', needed)
    .addColumn('digest', 'text', needed)
    .addColumn('received_at', 'double precision', needed)
    .addColumn('refusal', 'text')
    .addColumn('detail', 'text', needed)
    .execute();
  await schema.createIndex('waiting_runs_by_state').on('waiting_runs').columns(['state', 'received_at']).execute();
  await schema
    .createTable('costs')
    .addColumn('day', 'integer', needed)
    .addColumn('plugin', 'text', needed)
    .addColumn('work', 'text', needed)
    .addColumn('ms', 'double precision', needed)
    .addPrimaryKeyConstraint('costs_key', ['day', 'plugin', 'work'])
    .execute();
}
