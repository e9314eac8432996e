import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const needed = (column: ColumnDefinitionBuilder) => column.notNull();
const player = (column: ColumnDefinitionBuilder) => column.notNull().references('players.id');
const WIDE = 'double precision';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const steps = [
    schema
      .createTable('match_players')
      .addColumn('match', 'text', (column) => column.notNull().references('matches.id').onDelete('cascade'))
      .addColumn('seat', 'integer', needed)
      .addColumn('player', 'text', player)
      .addColumn('created_at', WIDE, needed)
      .addPrimaryKeyConstraint('match_players_key', ['match', 'seat']),
    schema.createIndex('match_players_by_player').on('match_players').columns(['player', 'created_at']),
    schema
      .createTable('ratings')
      .addColumn('player', 'text', player)
      .addColumn('queue', 'text', needed)
      .addColumn('mu', WIDE, needed)
      .addColumn('sigma', WIDE, needed)
      .addColumn('matches', 'integer', needed)
      .addColumn('wins', 'integer', needed)
      .addColumn('listed', 'integer', needed)
      .addColumn('sort_key', 'text', needed)
      .addPrimaryKeyConstraint('ratings_key', ['player', 'queue']),
    schema.createIndex('ratings_in_order').on('ratings').columns(['queue', 'listed', 'sort_key']),
    schema
      .createTable('searches')
      .addColumn('player', 'text', (column) => player(column).primaryKey())
      .addColumn('id', 'text', needed)
      .addColumn('queue', 'text', needed)
      .addColumn('mu', WIDE, needed)
      .addColumn('room', 'text')
      .addColumn('created_at', WIDE, needed)
      .addColumn('seen_at', WIDE, needed),
    schema.createIndex('searches_by_queue').on('searches').columns(['queue', 'room', 'seen_at']),
    schema.createIndex('searches_by_time').on('searches').column('seen_at'),
  ];
  for (const step of steps) await step.execute();
}
