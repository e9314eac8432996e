import { useEffect, useState } from 'preact/hooks';
import { DEFAULT_SETTINGS, readSettings, type Settings } from './format.ts';
import type { Meeting } from './merge.ts';

/** The last exchange with the server. It is stored inside the settings, so that neither outlasts the other. */
interface LastSync {
  player: string;
  revision: number;
  meeting: Meeting;
}

const KEY = 'minosmith.settings';
const listeners = new Set<() => void>();
const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
let current: Settings = DEFAULT_SETTINGS;
let synced: LastSync | undefined;
let notice = '';

function publish(): void {
  Object.assign(document.documentElement.dataset, { theme: current.theme, motion: hasMotion() ? 'full' : 'reduced' });
  for (const listener of listeners) listener();
}

function load(): void {
  try {
    const text = localStorage.getItem(KEY);
    const { settings, problems } = text === null ? { settings: DEFAULT_SETTINGS, problems: [] } : readSettings(text);
    current = settings;
    // A part that fell back to its default must not pass for a change, which would spread to other devices.
    synced = text !== null && problems.length === 0 ? JSON.parse(text).synced : undefined;
    if (problems.length > 0) notice = `Some saved settings could not be read and use their defaults: ${problems[0]}`;
  } catch {
    // Storage is forbidden here. The first change will say so.
  }
  publish();
}

export function getSettings(): Settings {
  return current;
}

export function hasMotion(): boolean {
  return current.motion === 'system' ? !lessMotion.matches : current.motion === 'full';
}

export function lastSync(): LastSync | undefined {
  return synced?.meeting ? synced : undefined;
}

export function changeSettings(change: Partial<Settings>, sync = synced): void {
  current = { ...current, ...change };
  synced = sync;
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...current, synced }));
  } catch {
    notice = 'This browser will not store settings, so they last until the page is closed.';
  }
  publish();
}

export function settingsNotice(): string {
  return notice;
}

export function dismissNotice(): void {
  changeSettings({});
  notice = '';
  publish();
}

export function useSettings(): Settings {
  const [, redraw] = useState({});
  useEffect(() => {
    const listener = (): void => redraw({});
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
  return current;
}

load();
lessMotion.addEventListener('change', publish);
addEventListener('storage', ({ key }) => key === KEY && load());
