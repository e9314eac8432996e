// What a plugin's `game` asks of the host. These are the rare calls, and each is checked as it is made,
// so that a refusal is thrown at the plugin's own line.

import * as check from '../check.ts';
import { checkCell } from '../engine/cells.ts';
import { INSTANT_GRAVITY, softDropRate } from '../engine/falling.ts';
import { ask } from '../engine/menus.ts';
import { type Kind, orientationOf, publicDealt } from '../engine/pieces.ts';
import { settle } from '../engine/removal.ts';
import { checkRules, RULE_NAMES } from '../engine/rules.ts';
import { checkDefinition, checkDefinitions } from '../engine/shapes.ts';
import { resize, setLayer } from '../engine/size.ts';
import type { State } from '../engine/state.ts';
import { replacePiece } from '../engine/steering.ts';
import { liftPiece } from '../engine/top-out.ts';
import { Refusal } from '../errors.ts';
import { checkJson } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { Json, Rules } from '../plugin-api.ts';
import { displayRequests, EFFECT_FUEL } from './display-requests.ts';
import { Hook } from './layout.ts';
import { type PluginRunner, type Requests, StackRefused } from './runner.ts';

/** Fuel for each cell of the board, in work that goes over all of them. */
export const CELL_FUEL = 16;

export function checkMessage(value: unknown): Json {
  return checkJson(value, 'a message', 'message-bytes', LIMITS.messageBytes);
}

export interface RulesChange {
  rules: Partial<Rules>;
  /** Of the board, if that has changed. */
  size?: [width: number, height: number];
}

function changeSince(before: Rules, { rules, board }: State): RulesChange {
  const changed = RULE_NAMES.filter((name) => rules[name] !== before[name]);
  const isResized = board.width !== before.width || board.height !== before.height + before.hiddenRows;
  return {
    rules: Object.fromEntries(changed.map((name) => [name, rules[name]])),
    size: isResized ? [board.width, board.height] : undefined,
  };
}

export function readRequests(state: State): Requests {
  const { kinds, board } = state;
  const describeKind = ({ index, id, states }: Kind): unknown => ({
    index,
    id,
    states: states.map(({ flat }) => [...flat]),
  });
  return {
    rules: () => state.rules,
    handling() {
      const { rules, handling } = state;
      const rate = softDropRate(state);
      const forced = rate >= INSTANT_GRAVITY ? 'instant' : rate / Math.max(rules.gravity, 1 / 60);
      const softDropFactor = rules.softDropRate === null ? handling.softDropFactor : forced;
      return { das: rules.das ?? handling.das, arr: rules.arr ?? handling.arr, softDropFactor };
    },
    pieces: () => kinds.set.map((kind) => kind.definition),
    definitionOf: (id) => kinds.find(id, 'the id for definitionOf').definition,
    queue: () => ({ queue: state.queue.map(publicDealt), held: state.held && publicDealt(state.held) }),
    kindNamed: (id, field) => describeKind(kinds.find(id, check.text(field, 'field'))),
    kindAt: (index) => describeKind(kinds.all[check.whole(index, 'a piece', 0, kinds.all.length - 1)]),
    style: (number) => board.palette.get(Number(number)),
  };
}

export function writeRequests(state: State, runner: PluginRunner): Requests {
  const { kinds, board } = state;
  const indexOf = (owner: unknown): number => check.whole(owner, 'plugin', 0, state.layers.length - 1);
  const idOf = (owner: unknown): string => runner.manifests[indexOf(owner)].id;
  const afterRedefining = (): void => {
    const { piece } = state;
    if (piece && piece.rotation >= piece.kind.states.length)
      state.piece = { ...piece, rotation: piece.rotation % piece.kind.states.length };
    liftPiece(state);
  };
  const afterBoardWork = (): void => {
    runner.machine.charge(CELL_FUEL * board.styles.length);
    if (state.retest === null && state.chain === null) liftPiece(state);
  };
  const row = (y: unknown): number => check.whole(y, 'the row y', 0, board.height - 1);
  return {
    setRules(owner, given, withdrawn) {
      const index = indexOf(owner);
      const rules = checkRules(given);
      const layer = { ...state.layers[index], ...rules };
      for (const name of check.list(withdrawn, 'rules', 100, check.text)) {
        check.known(name, 'rule', RULE_NAMES);
        delete layer[name as keyof typeof layer];
      }
      const before = state.rules;
      setLayer(state, index, layer, rules, runner.hook === Hook.setup || runner.hook === Hook.provides);
      return changeSince(before, state);
    },
    resize(size) {
      runner.machine.charge(CELL_FUEL * board.styles.length);
      const before = state.rules;
      resize(state, size);
      return changeSince(before, state);
    },
    setPieces(pieces, field) {
      kinds.defineSet(checkDefinitions(pieces, check.text(field, 'field')));
      afterRedefining();
    },
    definePiece(definition) {
      const kind = kinds.define(checkDefinition(definition, 'definePiece'));
      afterRedefining();
      return kind.definition;
    },
    setPiece(given) {
      if (given === null) {
        if (state.piece) state.spawnWait = state.rules.spawnDelay;
        state.piece = null;
        return;
      }
      const piece = kinds.checkPlaced(given, 'game.piece', state.piece?.floorKicks ?? 0);
      const { left, right, top } = orientationOf(piece);
      if (piece.x + left < 0 || piece.x + right >= board.width || piece.y + top >= board.height) {
        throw new Refusal(
          'does-not-fit',
          { what: 'piece', x: piece.x, y: piece.y },
          `game.piece lies outside the board at x ${piece.x}, y ${piece.y}. Test it with game.fits first.`,
        );
      }
      replacePiece(state, piece);
    },
    setQueue(queue) {
      state.queue = check.list(queue, 'game.queue', LIMITS.queue, (each, field) => kinds.checkDealt(each, field));
      state.queueVersion++;
      state.wantsRefill = true;
    },
    setHeld(held) {
      state.held = held === null ? null : kinds.checkDealt(held, 'game.held');
      state.queueVersion++;
    },
    styleNumber: (cell) => board.styleNumber(checkCell(cell, 'cell')),
    insertRow(given, y) {
      const cells = check.list(given, 'cells', LIMITS.maxWidth, (cell, field) =>
        cell === null ? null : checkCell(cell, field),
      );
      if (cells.length !== board.width) {
        throw new Refusal(
          'does-not-fit',
          { what: 'row', width: cells.length },
          `insertRow was given ${cells.length} cells for a board ${board.width} wide. Use null for a gap.`,
        );
      }
      if (board.insertRow(cells, row(y), state.frame)) state.overflowed = true;
      afterBoardWork();
    },
    removeRow(y) {
      board.removeRow(row(y));
      afterBoardWork();
    },
    settle(fall) {
      settle(board, check.oneOf(fall, 'the fall for settle', ['cells', 'sticky', 'groups']));
      afterBoardWork();
    },
    statSlot(name) {
      if (state.statNames.length === LIMITS.stats)
        throw new Refusal(
          'over-limit',
          { what: 'stats', limit: LIMITS.stats },
          `a game has at most ${LIMITS.stats} stats.`,
        );
      state.statNames = [...state.statNames, check.text(name, 'the name of a stat')];
      return state.statNames.length - 1;
    },
    act(action) {
      check.known(check.text(action, 'the action for act'), 'action', state.actions);
      if (state.acts.length === LIMITS.deferred)
        throw new Refusal(
          'over-limit',
          { what: 'acts', limit: LIMITS.deferred },
          `at most ${LIMITS.deferred} calls of act can wait.`,
        );
      state.acts.push(action as string);
    },
    runClears() {
      state.clearsWanted = Math.min(state.clearsWanted + 1, LIMITS.deferred);
    },
    spawn() {
      state.wantsSpawn = true;
    },
    ask: (owner, menu, content) => ask(state, indexOf(owner), menu, content),
    save(owner, given) {
      const value = checkJson(given, 'the value for save', 'saved-bytes', LIMITS.savedBytes);
      const { [idOf(owner)]: _, ...others } = state.saved;
      state.saved = value === null ? others : { ...others, [idOf(owner)]: value };
    },
    end(outcome, reason) {
      const checked = check.oneOf(outcome, 'the outcome for end', ['won', 'lost']);
      state.end(checked, check.text(reason ?? checked, 'the reason for end'));
    },
    refuse(owner, reason) {
      if (![Hook.provides, Hook.setup, Hook.ready].includes(runner.hook))
        throw new Refusal('not-now', { action: 'refuse' }, 'refuse belongs in setup or ready.');
      throw new StackRefused(
        'stack-refused',
        { plugin: idOf(owner) },
        `"${idOf(owner)}" does not fit this stack: ${check.text(reason, 'the reason for refuse', 500)}`,
      );
    },
    send(owner, given, target) {
      const message = checkMessage(given);
      const to =
        typeof target === 'number'
          ? check.whole(target, 'the seat for send', 0, LIMITS.seats - 1)
          : check.oneOf(target, 'the receiver for send', ['target', 'all', 'match']);
      runner.machine.charge(EFFECT_FUEL);
      state.emit?.({ type: 'send', frame: state.frame, plugin: idOf(owner), message, to });
    },
    ...displayRequests(state, runner),
  };
}
