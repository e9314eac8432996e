import type { Kysely } from 'kysely';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema.createIndex('holdings_by_piece').on('holdings').column('piece').execute();
}
