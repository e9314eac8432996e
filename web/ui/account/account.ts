// Who is playing, and what the host has turned on.
import type { Account, MeReply, SiteInfo } from '../../../core/api/site.ts';
import { ask, statusOf } from '../../game/api.ts';
import { Observable, useObservable } from '../hooks.ts';
import { takingTurns } from '../turns.ts';

/** A field is undefined until the server has answered. */
export interface AccountState {
  /** null where there are only games, as under `minosmith dev`. */
  site?: SiteInfo | null;
  player?: Account | null;
  /** The server gives it once, so it is here only until the page is left. */
  recoveryCode?: string;
}

export const account = new Observable<AccountState>({});
let loading: Promise<void> | undefined;

/** For requests that may set the cookie: two at once, from any tabs, would each make a guest of their own. */
export const inTurn = takingTurns('minosmith.cookie');

export async function refreshPlayer(): Promise<void> {
  account.change(await ask<MeReply>('GET', 'api/me'));
}

/** Never rejects. While the server is out of reach, each call tries again. */
export async function loadAccount(): Promise<AccountState> {
  loading ??= Promise.all([ask<SiteInfo>('GET', 'api/site'), refreshPlayer()]).then(
    ([site]) => account.change({ site }),
    (error) => {
      if (statusOf(error) === 404) account.change({ site: null, player: null });
      else loading = undefined;
    },
  );
  await loading;
  return account.value;
}

export function useAccount(): AccountState {
  return useObservable(account);
}

void loadAccount();
// Another tab may have changed the name, the coins or the player.
document.addEventListener('visibilitychange', () => {
  if (!document.hidden && account.value.site) inTurn(refreshPlayer).catch(() => {});
});
