// The engine's state as plain data, which any number of games can be set to and which none of them changes.
import type { Dealt } from './pieces.ts';
import { Journey, type State } from './state.ts';

type Numbered<P extends Dealt> = Omit<P, 'kind'> & { kind: number };

function numbered<P extends Dealt>(piece: P): Numbered<P> {
  return { ...piece, kind: piece.kind.index };
}

/** The fields that are not named here are only ever replaced, so the copy shares them. */
export function saveState(state: State) {
  const { plugins, emit, board, kinds, display, counters, journey, keys, acts, ...rest } = state;
  const { piece, queue, held, chain, retest, ...shared } = rest;
  const locked = chain?.locked;
  return {
    shared,
    board: board.save(),
    kinds: kinds.save(),
    fields: [...display.fields],
    layers: [...display.layers],
    drawn: display.drawn,
    music: display.music,
    counters: counters.slice(0, state.statNames.length),
    journey: { ...journey },
    keys: [...keys].map(([pressed, key]) => [pressed, { ...key }] as const),
    acts: [...acts],
    piece: piece && numbered(piece),
    queue: queue.map(numbered),
    held: held && numbered(held),
    chain: chain && { ...chain, locked: locked ? { ...locked, piece: numbered(locked.piece) } : null },
    retest: retest?.map((each) => ({ ...each, piece: each.piece && numbered(each.piece) })),
  };
}

export type SavedState = ReturnType<typeof saveState>;

export function restoreState(state: State, saved: SavedState): void {
  const { kinds, display } = state;
  const withKind = <P extends { kind: number }>(piece: P) => ({ ...piece, kind: kinds.all[piece.kind] });
  const { piece, held, chain } = saved;
  const locked = chain?.locked;
  Object.assign(state, saved.shared);
  state.board.restore(saved.board);
  kinds.restore(saved.kinds);
  display.fields = new Map(saved.fields);
  display.layers = new Map(saved.layers);
  display.drawn = saved.drawn;
  display.music = saved.music;
  state.counters.fill(Number.NaN).set(saved.counters);
  state.journey = Object.assign(new Journey(), saved.journey);
  state.keys = new Map(saved.keys.map(([pressed, key]) => [pressed, { ...key }]));
  state.acts = [...saved.acts];
  state.piece = piece && withKind(piece);
  state.queue = saved.queue.map(withKind);
  state.held = held && withKind(held);
  state.chain = chain && { ...chain, locked: locked ? { ...locked, piece: withKind(locked.piece) } : null };
  state.retest = saved.retest?.map((each) => ({ ...each, piece: each.piece && withKind(each.piece) })) ?? null;
}
