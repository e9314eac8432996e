// How many boards share a space: in which columns, how large, and with how many words.
import type { Room } from '../../draw/layout.ts';

/** 'beside' and 'full' have all the words, 'small' and 'narrow' have no rates, and 'tiny' has none. */
export type Detail = 'beside' | 'full' | 'small' | 'narrow' | 'tiny';

export interface Wanted {
  boards: number;
  /** The cells of the largest board. */
  across: number;
  down: number;
  /** Lines under each board: those that give way first, and those of the match's plugins. */
  rates: number;
  shown: number;
  /** For one board that is followed. */
  isLarge: boolean;
}

/** In CSS pixels. */
export interface Grid {
  detail: Detail;
  columns: number;
  gap: number;
  cell: number;
  /** Of a board with its words, which may be wider than it is. */
  width: number;
}

// In CSS pixels, as in the style sheet.
const LINE = { full: 16, small: 12 };
const CAPTIONS = { full: 44, small: 33, tiny: 4 };
/** The least room for words that stand beside their board. */
const WORDS_BESIDE = { beside: 140, full: 0, small: 0, narrow: 62, tiny: 0 };
/** A board and its words take this width if it is free. */
const ROOMY = { beside: 0, full: 96, small: 64, narrow: 170, tiny: 0 };
const LARGEST_CELL = { usual: 26, large: 40 };
/** With smaller cells than these, the words give their room to the boards. */
const LEAST_CELL = { full: 8, small: 4 };

function gridOf(detail: Detail, room: Room, wanted: Wanted): Grid {
  const { boards, across, down, rates, shown, isLarge } = wanted;
  const gap = detail === 'tiny' ? 3 : 8;
  const beside = WORDS_BESIDE[detail];
  const under = {
    beside: 0,
    full: CAPTIONS.full + (rates + shown) * LINE.full,
    small: CAPTIONS.small + shown * LINE.small,
    narrow: 0,
    tiny: CAPTIONS.tiny,
  }[detail];
  const cellFor = (columns: number): number =>
    Math.min(
      (room.width / columns - gap - beside) / across,
      (room.height / Math.ceil(boards / columns) - gap - under) / down,
      isLarge ? LARGEST_CELL.large : LARGEST_CELL.usual,
    );
  let columns = 1;
  for (let more = 2; more <= boards; more++) if (cellFor(more) >= cellFor(columns)) columns = more;
  // As few as give that many rows, so that the last row is about as full as the others.
  columns = Math.max(1, Math.ceil(boards / Math.ceil(boards / columns)) || 1);
  const cell = Math.max(1, Math.floor(cellFor(columns) * devicePixelRatio)) / devicePixelRatio;
  const width = Math.max(across * cell + beside, Math.min(ROOMY[detail], room.width / columns - gap));
  return { detail, columns, gap, cell, width };
}

/** The most words that leave the boards readable, in as many columns as give the largest cells. */
export function chooseGrid(room: Room, wanted: Wanted): Grid {
  const [beside, full, small, narrow, tiny] = (['beside', 'full', 'small', 'narrow', 'tiny'] as const).map((detail) =>
    gridOf(detail, room, wanted),
  );
  if (wanted.isLarge) return beside.cell > full.cell ? beside : full;
  if (full.cell >= LEAST_CELL.full) return full;
  if (wanted.boards <= 2 && beside.cell >= Math.max(small.cell, LEAST_CELL.small)) return beside;
  return [small, narrow].find(({ cell }) => cell >= LEAST_CELL.small) ?? tiny;
}
