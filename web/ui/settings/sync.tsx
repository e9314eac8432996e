// Keeps a named player's settings in step with their other devices, and asks where two of them disagree.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isRecord } from '../../../core/check.ts';
import type { Choice, Clash } from '../../settings/merge.ts';
import { useSettings } from '../../settings/store.ts';
import { labelOf } from '../format.ts';
import { Act } from '../parts.tsx';
import { hasUnsent, syncSettings } from './exchange.ts';

/** A slider changes its setting many times a second. */
const QUIET_MS = 500;
const RETRY_MS = 30_000;

const LABELS: Record<string, string> = {
  'handling.das': 'DAS',
  'handling.arr': 'ARR',
  'handling.dasCut': 'DAS cut',
  bindings: 'Keys and buttons',
};

function wordFor(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return String(value ?? 'none').slice(0, 64);
}

function describe({ part, here, there }: Clash): string {
  const label = LABELS[part] ?? labelOf(part.replace('handling.', ''));
  return isRecord(here) || isRecord(there) ? label : `${label} (${wordFor(here)} here, ${wordFor(there)} there)`;
}

export function SettingsSync(): JSX.Element | null {
  const settings = useSettings();
  const [clashes, setClashes] = useState<Clash[]>([]);
  const [failure, setFailure] = useState<object>();
  const sync = (): Promise<void> => syncSettings().then(setClashes, () => setFailure({}));
  useEffect(() => {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    addEventListener('online', sync, options);
    addEventListener('focus', sync, options);
    document.addEventListener('visibilitychange', () => (!document.hidden || hasUnsent()) && sync(), options);
    void sync();
    return () => controller.abort();
  }, []);
  useEffect(() => {
    // With a question open, a change in another tab may have answered it.
    const timer = setTimeout(() => (hasUnsent() || clashes.length > 0) && sync(), QUIET_MS);
    return () => clearTimeout(timer);
  }, [settings]);
  useEffect(() => {
    const timer = failure && setTimeout(sync, RETRY_MS);
    return () => clearTimeout(timer);
  }, [failure]);
  if (clashes.length === 0) return null;
  const choose = (side: Choice['side']) => () => syncSettings({ side, clashes }).then(setClashes);
  return (
    <div class="notice choice" role="alert">
      <span>
        <b>Your settings differ on another device:</b> {clashes.map(describe).join(', ')}.
      </span>
      <div class="row">
        <Act onAct={choose('here')}>Use this device’s</Act>
        <Act onAct={choose('there')}>Use the other’s</Act>
      </div>
    </div>
  );
}
