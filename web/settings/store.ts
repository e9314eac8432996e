import { useEffect, useState } from 'preact/hooks';
import { DEFAULT_SETTINGS, readSettings, type Settings, writeSettings } from './format.ts';

const KEY = 'minosmith.settings';
const listeners = new Set<() => void>();
const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
let current: Settings = DEFAULT_SETTINGS;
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

export function changeSettings(change: Partial<Settings>): void {
  current = { ...current, ...change };
  try {
    localStorage.setItem(KEY, writeSettings(current));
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
