// Changes to the player's account. A first game needs none of them, so they are not in the play page.
import type { MeReply, NameReply, RecoveryCodeReply } from '../../../core/api/site.ts';
import { ask, PATIENCE } from '../../game/api.ts';
import { account, inTurn } from './account.ts';

export function setCoins(coins: number): void {
  const { player } = account.value;
  if (player) account.change({ player: { ...player, coins } });
}

export function takeName(name: string): Promise<NameReply> {
  return inTurn(async () => {
    const reply = await ask<NameReply>('POST', 'api/me', { name }, PATIENCE);
    account.change({ player: reply.player, recoveryCode: reply.recoveryCode ?? account.value.recoveryCode });
    return reply;
  });
}

export function recover(code: string): Promise<void> {
  return inTurn(async () => {
    const { player } = await ask<MeReply>('POST', 'api/recover', { code }, PATIENCE);
    account.change({ player, recoveryCode: undefined });
  });
}

export async function replaceRecoveryCode(): Promise<void> {
  account.change(await ask<RecoveryCodeReply>('POST', 'api/me/recovery-code'));
}
