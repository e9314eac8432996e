// Only types that SQLite and PostgreSQL share, and that both give back as plain numbers and strings.
import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const key = (column: ColumnDefinitionBuilder) => column.primaryKey().notNull();
const needed = (column: ColumnDefinitionBuilder) => column.notNull();
const to = (target: string) => (column: ColumnDefinitionBuilder) => column.notNull().references(target);
const WIDE = 'double precision';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const steps = [
    schema
      .createTable('players')
      .addColumn('id', 'text', key)
      .addColumn('name', 'text')
      .addColumn('name_key', 'text', (column) => column.unique())
      .addColumn('coins', 'integer', needed)
      .addColumn('paid_until', WIDE, needed)
      .addColumn('banned', 'integer', needed)
      .addColumn('created_at', WIDE, needed),
    schema
      .createTable('secrets')
      .addColumn('hash', 'text', key)
      .addColumn('player', 'text', (column) => to('players.id')(column).onDelete('cascade'))
      .addColumn('kind', 'text', needed),
    schema.createIndex('secrets_by_player').on('secrets').column('player'),
    schema
      .createTable('plugins')
      .addColumn('hash', 'text', key)
      .addColumn('released', 'integer', needed)
      .addColumn('listing', 'text', needed)
      .addColumn('code', 'text', needed),
    schema
      .createTable('boards')
      .addColumn('hash', 'text', key)
      .addColumn('played_at', WIDE)
      .addColumn('detail', 'text', needed),
    schema.createIndex('boards_by_play').on('boards').columns(['played_at', 'hash']),
    schema
      .createTable('tickets')
      .addColumn('id', 'text', key)
      .addColumn('player', 'text', to('players.id'))
      .addColumn('board', 'text', to('boards.hash'))
      .addColumn('seed', WIDE, needed)
      .addColumn('earns', 'integer', needed)
      .addColumn('issued_at', WIDE, needed),
    schema.createIndex('tickets_by_player').on('tickets').column('player'),
    schema.createIndex('tickets_by_board').on('tickets').column('board'),
    schema
      .createTable('scores')
      .addColumn('id', 'text', key)
      .addColumn('board', 'text', to('boards.hash'))
      .addColumn('player', 'text', to('players.id'))
      .addColumn('state', 'text', needed)
      .addColumn('sort_key', 'text', needed)
      .addColumn('summary', 'text', needed)
      .addColumn('coins', 'integer', needed)
      .addColumn('created_at', WIDE, needed),
    schema.createIndex('scores_by_rank').on('scores').columns(['board', 'state', 'sort_key']),
    schema.createIndex('scores_by_player').on('scores').columns(['player', 'state', 'board', 'sort_key']),
    schema
      .createTable('runs')
      .addColumn('id', 'text', (column) => key(column).references('scores.id'))
      .addColumn('digest', 'text', needed)
      .addColumn('detail', 'text', needed),
    schema
      .createTable('mods')
      .addColumn('id', 'text', key)
      .addColumn('author', 'text', to('players.id'))
      .addColumn('live', 'text', (column) => column.references('plugins.hash'))
      .addColumn('hidden', 'integer', needed),
    schema.createIndex('mods_by_author').on('mods').column('author'),
    schema
      .createTable('mod_versions')
      .addColumn('mod', 'text', to('mods.id'))
      .addColumn('number', 'integer', needed)
      .addColumn('hash', 'text', (column) => to('plugins.hash')(column).unique())
      .addColumn('state', 'text', needed)
      .addColumn('created_at', WIDE, needed)
      .addPrimaryKeyConstraint('mod_versions_key', ['mod', 'number']),
    schema
      .createTable('pieces')
      .addColumn('id', 'text', key)
      .addColumn('designer', 'text', (column) => column.references('players.id'))
      .addColumn('design', 'text', needed)
      .addColumn('price', 'integer', needed)
      .addColumn('for_sale', 'integer', needed)
      .addColumn('sort_key', 'text', needed),
    schema.createIndex('pieces_on_sale').on('pieces').columns(['for_sale', 'sort_key']),
    schema.createIndex('pieces_by_designer').on('pieces').column('designer'),
    schema
      .createTable('holdings')
      .addColumn('player', 'text', to('players.id'))
      .addColumn('piece', 'text', to('pieces.id'))
      .addColumn('in_set', 'integer', needed)
      .addColumn('created_at', WIDE, needed)
      .addPrimaryKeyConstraint('holdings_key', ['player', 'piece']),
  ];
  for (const step of steps) await step.execute();
}
