import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const needed = (column: ColumnDefinitionBuilder) => column.notNull();
const to = (target: string) => (column: ColumnDefinitionBuilder) => column.notNull().references(target);

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('assets')
    .addColumn('hash', 'text', (column) => column.primaryKey().notNull())
    .addColumn('type', 'text', needed)
    .addColumn('size', 'integer', needed)
    .execute();
  await schema
    .createTable('asset_parts')
    .addColumn('asset', 'text', to('assets.hash'))
    .addColumn('number', 'integer', needed)
    .addColumn('data', 'text', needed)
    .addPrimaryKeyConstraint('asset_parts_key', ['asset', 'number'])
    .execute();
  await schema
    .createTable('plugin_assets')
    .addColumn('plugin', 'text', to('plugins.hash'))
    .addColumn('asset', 'text', to('assets.hash'))
    .addPrimaryKeyConstraint('plugin_assets_key', ['plugin', 'asset'])
    .execute();
  await schema.createIndex('plugin_assets_by_asset').on('plugin_assets').column('asset').execute();
}
