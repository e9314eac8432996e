import { connectedPads } from '../../input/gamepad.ts';

const LOOK_MS = 200;

/** Fetches the code that steers the page once there is a gamepad to steer it. */
export async function awaitGamepad(): Promise<void> {
  const menus = connectedPads().some(Boolean) && (await import('./menus.ts').catch(() => undefined));
  if (menus) menus.steerMenus();
  else setTimeout(awaitGamepad, LOOK_MS);
}
