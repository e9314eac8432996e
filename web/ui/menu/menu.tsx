// A game's menus, one after another. This is fetched only for a game that has any.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Menu } from '../../../core/engine/menus.ts';
import type { GameClient, Showable } from '../../game/client.ts';
import type { Buttons, Divert } from '../../input/buttons.ts';
import { ECHO_MS, MenuInput } from '../../input/menu-input.ts';
import { useChangesOf } from '../game-hooks.ts';
import { MenuCard } from './card.tsx';

export interface MenusProps {
  game: Showable;
  /** Something else has the board for now, such as the countdown. */
  covered?: boolean;
  /** Left out, menus are only shown. */
  player?: {
    client: Showable & Pick<GameClient, 'choose' | 'round' | 'menusAnswered'>;
    buttons: Buttons;
    /** The focus is taken only from inside the game. */
    scoped: boolean;
  };
}

interface OpenProps extends NonNullable<MenusProps['player']> {
  menu: Menu;
  /** Is given what hears the presses. */
  hearing: { current: Divert | undefined };
  onAnswer(source: string): void;
}

/** Each touch of a finger has a number of its own. */
function deviceOf(source: string): string {
  return source.startsWith('touch') ? 'touch' : source;
}

function OpenMenu({ client, menu, scoped, hearing, onAnswer }: OpenProps): JSX.Element {
  const input = useMemo(() => new MenuInput(menu.choices.length, performance.now()), []);
  const state = useRef({ current: 0, pressed: false, answered: false }).current;
  const list = useRef<HTMLOListElement>(null);
  useChangesOf(client, () => [state.current, input.isReady(performance.now())]);

  const point = (index: number): void => {
    state.current = index;
  };
  const moveTo = (index: number): void => {
    point(index);
    const button = list.current?.querySelectorAll('button')[index];
    button?.focus({ preventScroll: true });
    button?.scrollIntoView({ block: 'nearest' });
  };
  const take = (index: number, source: string): void => {
    if (state.answered) return;
    state.answered = true;
    onAnswer(source);
    void client.choose(menu.choices[index].id);
  };
  useLayoutEffect(() => {
    const game = list.current?.closest<HTMLElement>('.game');
    const hasFocus = (): boolean => game?.contains(document.activeElement) === true;
    if (hasFocus() || (!scoped && document.activeElement === document.body)) moveTo(0);
    hearing.current = (press) => {
      const intent = input.read(press, state.current, performance.now());
      // Choices that are out of sight are brought back, and not taken.
      if (intent && list.current?.hidden) game?.querySelector<HTMLElement>('.peek')?.click();
      else if (intent && 'move' in intent) moveTo(intent.move);
      else if (intent) take(intent.take, press.source);
      return intent !== undefined;
    };
    return () => {
      hearing.current = undefined;
      if (hasFocus()) game?.focus({ preventScroll: true });
    };
  }, []);

  const answering = {
    list,
    current: state.current,
    ready: input.isReady(performance.now()),
    onPoint: point,
    onReturn: () => moveTo(state.current),
    onPress(): void {
      state.pressed = input.admits(performance.now());
    },
    onClick(index: number, { detail }: MouseEvent): void {
      // A screen reader's click has no press before it.
      if (detail === 0 || state.pressed) take(index, 'pointer');
    },
  };
  return <MenuCard game={client} menu={menu} answering={answering} />;
}

export function Menus({ game, covered, player }: MenusProps): JSX.Element | null {
  useChangesOf(game, () => [game.view?.menu, game.view?.result, player?.client.menusAnswered]);
  const hearing = useRef<Divert>();
  /** What gave the last answer, for as long as it may echo. */
  const echo = useRef<{ source: string; until: number }>();
  useLayoutEffect(() => {
    if (!player) return;
    const { buttons } = player;
    buttons.divert = (press) => {
      const last = echo.current;
      if (last?.source === deviceOf(press.source) && performance.now() < last.until) return true;
      return hearing.current?.(press) ?? false;
    };
    return () => {
      buttons.divert = undefined;
    };
  }, [player?.buttons]);

  const menu = covered || game.view?.result ? null : game.view?.menu;
  if (!menu) return null;
  if (!player) return <MenuCard game={game} menu={menu} />;
  const onAnswer = (source: string): void => {
    echo.current = { source: deviceOf(source), until: performance.now() + ECHO_MS };
  };
  const { round, menusAnswered } = player.client;
  const key = `${round} ${menusAnswered} ${JSON.stringify(menu)}`;
  return <OpenMenu key={key} {...player} {...{ menu, hearing, onAnswer }} />;
}
