import type { Collection, Design, ShopPiece } from '../../core/api/shop.ts';
import { Conflict } from './errors.ts';
import { newId, ordered } from './keys.ts';
import { lockPlayer } from './players.ts';
import type { Db, Tables } from './tables.ts';

const MOST_OWNED = 200;
const MOST_IN_SET = 50;

/** The shop sets every price, and pays designers nothing, so coins cannot be passed between players. */
function priceOf({ shape }: Design): number {
  return 10 + 5 * shape.join('').replaceAll('.', '').length;
}

function pieceOf({ id, design, price, designer, name }: Tables['pieces'] & { name: string | null }): ShopPiece {
  return { ...JSON.parse(design), id, price, designer: designer === null ? null : { id: designer, name } };
}

function piecesIn(db: Db) {
  return db
    .selectFrom('pieces')
    .leftJoin('players', 'players.id', 'pieces.designer')
    .selectAll('pieces')
    .select('players.name');
}

function onSale(db: Db) {
  return piecesIn(db)
    .where('for_sale', '=', 1)
    .where((eb) => eb.or([eb('designer', 'is', null), eb('banned', '=', 0)]));
}

function holdingsOf(db: Db, player: string): Promise<Tables['holdings'][]> {
  return db.selectFrom('holdings').selectAll().where('player', '=', player).execute();
}

function setHasRoom(holdings: Tables['holdings'][]): boolean {
  return holdings.filter((each) => each.in_set).length < MOST_IN_SET;
}

async function hold(db: Db, player: string, piece: string, now: number): Promise<void> {
  const holdings = await holdingsOf(db, player);
  if (holdings.length >= MOST_OWNED)
    throw new Conflict(
      'over-limit',
      { what: 'owned-pieces', limit: MOST_OWNED },
      `A player owns at most ${MOST_OWNED} pieces. Discard one.`,
    );
  const row = { player, piece, in_set: Number(setHasRoom(holdings)), created_at: now };
  await db.insertInto('holdings').values(row).execute();
}

export class Shop {
  constructor(private readonly db: Db) {}

  /** Adds those of the starter catalogue that are new. */
  async stock(designs: readonly Design[]): Promise<void> {
    const rows = designs.map((design, index) => ({
      id: `starter-${design.name.toLowerCase()}`,
      designer: null,
      design: JSON.stringify(design),
      price: priceOf(design),
      for_sale: 1,
      sort_key: `0${ordered(index)}`,
    }));
    await this.db
      .insertInto('pieces')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async page(limit: number, after = ''): Promise<{ piece: ShopPiece; key: string }[]> {
    const rows = await onSale(this.db).where('sort_key', '>', after).orderBy('sort_key').limit(limit).execute();
    return rows.map((row) => ({ piece: pieceOf(row), key: row.sort_key }));
  }

  async owned(player: string): Promise<Collection['pieces']> {
    const rows = await piecesIn(this.db)
      .innerJoin('holdings', 'holdings.piece', 'pieces.id')
      .select('in_set')
      .where('holdings.player', '=', player)
      .orderBy('holdings.created_at')
      .orderBy('pieces.id')
      .execute();
    return rows.map((row) => ({ ...pieceOf(row), inSet: row.in_set === 1 }));
  }

  /** Buying what one owns costs nothing, so a purchase that is sent twice is paid once. False if it is not for sale. */
  buy(player: string, id: string, now: number): Promise<boolean> {
    return this.db.transaction().execute(async (db) => {
      const { coins } = await lockPlayer(db, player);
      if ((await holdingsOf(db, player)).some(({ piece }) => piece === id)) return true;
      const piece = await onSale(db).where('pieces.id', '=', id).executeTakeFirst();
      if (!piece) return false;
      if (coins < piece.price)
        throw new Conflict(
          'too-few-coins',
          { price: piece.price, coins },
          `That piece costs ${piece.price} coins, and you have ${coins}.`,
        );
      await db
        .updateTable('players')
        .set((eb) => ({ coins: eb('coins', '-', piece.price) }))
        .where('id', '=', player)
        .execute();
      await hold(db, player, id, now);
      return true;
    });
  }

  design(player: string, design: Design, forSale: boolean, now: number): Promise<void> {
    const id = newId();
    const row = { id, designer: player, design: JSON.stringify(design), price: priceOf(design) };
    return this.db.transaction().execute(async (db) => {
      await lockPlayer(db, player);
      const twin = await piecesIn(db)
        .innerJoin('holdings', 'holdings.piece', 'pieces.id')
        .where('holdings.player', '=', player)
        .where('design', '=', row.design)
        .executeTakeFirst();
      // The same design sent twice is one piece. Only its designer says whether it is for sale.
      if (twin?.designer === player)
        await db
          .updateTable('pieces')
          .set({ for_sale: Number(forSale) })
          .where('id', '=', twin.id)
          .execute();
      if (twin) return;
      await db
        .insertInto('pieces')
        .values({ ...row, for_sale: Number(forSale), sort_key: `1${ordered(-now)}${id}` })
        .execute();
      await hold(db, player, id, now);
    });
  }

  /** False if the player does not own it. */
  setInSet(player: string, id: string, inSet: boolean): Promise<boolean> {
    return this.db.transaction().execute(async (db) => {
      await lockPlayer(db, player);
      const others = (await holdingsOf(db, player)).filter(({ piece }) => piece !== id);
      if (inSet && !setHasRoom(others))
        throw new Conflict(
          'over-limit',
          { what: 'set-pieces', limit: MOST_IN_SET },
          `A set holds at most ${MOST_IN_SET} pieces. Take one out.`,
        );
      const { numUpdatedRows } = await db
        .updateTable('holdings')
        .set({ in_set: Number(inSet) })
        .where('player', '=', player)
        .where('piece', '=', id)
        .executeTakeFirst();
      return numUpdatedRows > 0n;
    });
  }

  /** A player's own design also leaves the shop. Those who bought it keep it. */
  discard(player: string, id: string): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      await db.deleteFrom('holdings').where('player', '=', player).where('piece', '=', id).execute();
      await db.updateTable('pieces').set({ for_sale: 0 }).where('id', '=', id).where('designer', '=', player).execute();
    });
  }

  async withdraw(id: string): Promise<boolean> {
    const result = await this.db.updateTable('pieces').set({ for_sale: 0 }).where('id', '=', id).executeTakeFirst();
    return result.numUpdatedRows > 0n;
  }

  /** Forgets designs that nobody owns or can buy. A starter piece's row stays, or `stock` would bring it back. */
  async sweep(): Promise<void> {
    await this.db
      .deleteFrom('pieces')
      .where('for_sale', '=', 0)
      .where('designer', 'is not', null)
      .where((eb) => eb.not(eb.exists(eb.selectFrom('holdings').select('piece').whereRef('piece', '=', 'pieces.id'))))
      .execute();
  }
}
