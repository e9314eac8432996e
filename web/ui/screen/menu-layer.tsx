// Most games have no menu, so the code and the styles of one are fetched for those that do.
import type { JSX } from 'preact';
import { useChangesOf } from '../game-hooks.ts';
import { useLoaded } from '../loading.ts';
import type { MenusProps } from '../menu/menu.tsx';
import { Problem } from '../problem.tsx';
import { withStyles } from '../styles.ts';

async function loadMenus(): Promise<(props: MenusProps) => JSX.Element | null> {
  return (await withStyles('menu.css', import('../menu/menu.tsx'))).Menus;
}

/** `expected` fetches them ahead, so that a game can go on if the server has gone by its first menu. */
export function MenuLayer({ expected, ...props }: MenusProps & { expected?: boolean }): JSX.Element | null {
  const isOpen = (): boolean => Boolean(props.game.view?.menu);
  useChangesOf(props.game, () => [isOpen()]);
  const wanted = expected || isOpen();
  const { value: Menus, problem } = useLoaded(async () => (wanted ? loadMenus() : undefined), [wanted, isOpen()]);
  if (Menus) return <Menus {...props} />;
  if (!isOpen() || props.covered) return null;
  return (
    <div class="veil">
      {problem ? (
        <Problem message="This game's menu cannot be fetched. Check your connection, and reload the page." />
      ) : (
        <p class="banner" role="status">
          Fetching the menu…
        </p>
      )}
    </div>
  );
}
