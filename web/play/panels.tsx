// What stands around the board.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { FieldValue } from '../../core/engine/display.ts';
import type { PieceView, View } from '../../core/engine/view.ts';
import type { Ranking } from '../../core/stack/manifest.ts';
import { formatFrames, formatNumber, labelOf } from '../app/format.ts';
import { PiecePicture } from '../draw/piece.tsx';
import { useSize } from '../draw/size.ts';
import type { Skin } from '../draw/skin.ts';
import { type Control, isPadCode } from '../input/keymap.ts';
import { labelOfCode } from '../input/labels.ts';

interface TrayProps {
  label: string;
  pieces: readonly PieceView[];
  slots: number;
  view: View;
  skin: Skin;
  spent?: boolean;
}

function Slot({ piece, view, skin }: Pick<TrayProps, 'view' | 'skin'> & { piece?: PieceView }): JSX.Element {
  const slot = useRef<HTMLDivElement>(null);
  const room = useSize(slot);
  const cell = Math.max(room.width, room.height) / 4.2;
  return (
    <div class="slot" ref={slot}>
      {piece && room.width > 0 && <PiecePicture piece={piece} rules={view.rules} skin={skin} cell={cell} {...room} />}
    </div>
  );
}

export function Tray({ label, pieces, slots, view, skin, spent }: TrayProps): JSX.Element {
  return (
    <div class={`tray ${label.toLowerCase()}`} data-spent={spent || undefined}>
      <span class="caption">{label}</span>
      <div class="slots">
        {Array.from({ length: slots }, (_, i) => (
          <Slot key={i} piece={pieces[i]} view={view} skin={skin} />
        ))}
      </div>
    </div>
  );
}

export function formatStat(name: string, value: number): [label: string, value: string] {
  return name === 'frames' ? ['Time', formatFrames(value)] : [labelOf(name), formatNumber(value)];
}

function Field({ label, value }: { label: string; value: FieldValue }): JSX.Element {
  return (
    <div>
      <dt class="caption">{label}</dt>
      {typeof value === 'object' ? (
        <dd class="measured">
          {formatNumber(value.value)}
          <small> / {formatNumber(value.max)}</small>
          <progress aria-label={label} value={value.value} max={value.max > 0 ? value.max : 1} />
        </dd>
      ) : (
        <dd class={String(value).length > 10 ? 'long' : undefined}>
          {typeof value === 'number' ? formatNumber(value) : value}
        </dd>
      )}
    </div>
  );
}

/** The usual stats and those that rank the game. A plugin's field replaces a stat with its label. */
export function Stats({ view: { stats, fields }, ranking }: { view: View; ranking?: Ranking }): JSX.Element {
  const names = ['score', 'level', 'lines', 'pieces', 'frames', ...(ranking?.by ?? []).map(([name]) => name)];
  const own = names.filter((name) => Object.hasOwn(stats, name)).map((name) => formatStat(name, stats[name]));
  return (
    <dl class="stats">
      {[...new Map<string, FieldValue>([...own, ...fields])].map(([label, value]) => (
        <Field key={label} label={label} value={value} />
      ))}
    </dl>
  );
}

export function Keys({ controls }: { controls: readonly Control[] }): JSX.Element {
  return (
    <ul class="keys" aria-label="Keys">
      {controls.map(({ action, label, codes }) => (
        <li key={action}>
          {codes.flatMap((code) => (isPadCode(code) ? [] : <kbd key={code}>{labelOfCode(code)}</kbd>))} {label}
        </li>
      ))}
    </ul>
  );
}
