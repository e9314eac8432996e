// The host's page. The token is held in memory alone, so that nothing is left behind in the browser.

import type { ComponentType, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ApiError, ask, type Method } from '../../game/api.ts';
import { useAccount } from '../../ui/account/account.ts';
import { useTitle } from '../../ui/hooks.ts';
import { LineForm } from '../../ui/parts.tsx';
import { isSure } from '../../ui/question.tsx';
import { AdminCosts } from './costs.tsx';
import { AdminDaily, AdminPieces, AdminPlayers, AdminScores, type TabProps } from './lists.tsx';
import { AdminMods } from './mods.tsx';
import { AdminReports } from './reports.tsx';

const TABS: Readonly<Record<string, ComponentType<TabProps>>> = {
  Mods: AdminMods,
  Costs: AdminCosts,
  Scores: AdminScores,
  Daily: AdminDaily,
  Players: AdminPlayers,
  Reports: AdminReports,
  Pieces: AdminPieces,
};

function fetchAsset(hash: string, token: string): Promise<Blob | undefined> {
  return fetch(`api/assets/${hash}`, {
    headers: { Authorization: `Bearer ${token}` },
    signal: AbortSignal.timeout(60_000),
  })
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
}

/** What would take other mods away with it is done only once the host has been told. */
function order<T>(token: string, method: Method, path: string, body?: unknown): Promise<T> {
  return ask<T>(method, method === 'POST' ? `${path}?force=false` : path, body, { token }).catch(async (error) => {
    if (!(error instanceof ApiError) || error.code !== 'in-use') throw error;
    if (!(await isSure(error.message))) throw new Error('Nothing was changed.');
    return ask<T>(method, `${path}?force=true`, body, { token });
  });
}

export function AdminPage(): JSX.Element {
  const { site } = useAccount();
  const [token, setToken] = useState('');
  // Pressing a tab again loads it anew.
  const [{ tab, presses }, setTab] = useState({ tab: 'Mods', presses: 0 });
  useTitle('Admin');
  const open = async (text: string): Promise<void> => {
    if (/[^ -\xff]/.test(text)) throw new Error('That is not the admin token.');
    await ask('GET', 'api/admin/players', undefined, { token: text });
    setToken(text);
  };
  if (!token) {
    return (
      <main class="site narrow">
        <h1>Admin</h1>
        <section class="panel">
          {site?.admin === false ? (
            <p>
              Admin actions are off. Start the server with <code>MINOSMITH_ADMIN_TOKEN</code> set.
            </p>
          ) : (
            <LineForm label="Admin token" button="Unlock" secret onSubmit={open} />
          )}
        </section>
      </main>
    );
  }
  const Tab = TABS[tab];
  const isOn: Record<string, boolean | undefined> = { Daily: site?.daily, Reports: site?.chat, Pieces: site?.shop };
  return (
    <main class="site">
      <div class="heading">
        <h1>Admin</h1>
        <button type="button" onClick={() => setToken('')}>
          Lock
        </button>
      </div>
      <div class="row">
        {Object.keys(TABS)
          .filter((name) => isOn[name] ?? true)
          .map((name) => (
            <button
              type="button"
              key={name}
              aria-pressed={name === tab}
              onClick={() => setTab({ tab: name, presses: presses + 1 })}
            >
              {name}
            </button>
          ))}
      </div>
      <Tab
        key={presses}
        order={(method, path, body) => order(token, method, path, body)}
        load={(hash) => fetchAsset(hash, token)}
      />
    </main>
  );
}
