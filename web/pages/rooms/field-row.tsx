import type { JSX } from 'preact';
import type { Field } from '../../../core/match/protocol.ts';
import { formatNumber } from '../../../core/stack/stats.ts';

interface Props {
  label: string;
  fields: readonly Field[];
  isMinor?: boolean;
}

/** Labelled values in a line above the boards, such as those that a match's plugins show on every screen. */
export function FieldRow({ label: name, fields, isMinor }: Props): JSX.Element | null {
  if (fields.length === 0) return null;
  return (
    <dl class="field-row" aria-label={name} data-minor={isMinor}>
      {fields.map(([label, value]) => (
        <div key={label}>
          <dt class="caption">{label}</dt>
          {typeof value === 'object' ? (
            <dd>
              <progress aria-label={label} max={value.max > 0 ? value.max : 1} value={value.value} />
              {formatNumber(value.value)}
              <small> / {formatNumber(value.max)}</small>
            </dd>
          ) : (
            <dd>{typeof value === 'number' ? formatNumber(value) : value}</dd>
          )}
        </div>
      ))}
    </dl>
  );
}
