import type { JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useState } from 'preact/hooks';
import { messageOf, Refusal } from '../../core/errors.ts';
import type { Json, Option } from '../../core/plugin-api.ts';
import { checkOptionValue } from '../../core/stack/options.ts';

interface Props {
  label: string;
  option: Option;
  value: Json;
  /** Hears only values that the option allows. */
  onChange(value: Json): void;
  /** Hears false when what is typed is no value, and true when that is over. */
  onValidity?(isValid: boolean): void;
  /** Shown beside the control. */
  note?: string;
}

function readJson(text: string, label: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('wrong-value', { field: label }, `${label} must be a JSON list of pieces.`);
  }
}

function printValue(value: Json): string {
  return Array.isArray(value) ? `[\n${value.map((each) => JSON.stringify(each)).join(',\n')}\n]` : String(value);
}

/** A form field for any kind of option. What is typed stays, with the reason, until it is a value. */
export function OptionField({ label, option, value, onChange, onValidity, note }: Props): JSX.Element {
  const id = useId();
  const [typed, setTyped] = useState<{ text: string; problem?: string }>();
  const saved = printValue(value);
  useEffect(() => setTyped((now) => (document.activeElement?.id === id ? now : undefined)), [saved]);
  const isList = Array.isArray(option.default);
  const onInput = ({ currentTarget: { value: text } }: { currentTarget: { value: string } }): void => {
    try {
      onChange(checkOptionValue(option, isList ? readJson(text, label) : text, label));
      setTyped({ text });
    } catch (error) {
      setTyped({ text, problem: messageOf(error) });
    }
  };
  const problem = typed?.problem;
  useLayoutEffect(() => {
    if (problem === undefined) return;
    onValidity?.(false);
    return () => onValidity?.(true);
  }, [problem]);
  const shared = {
    id,
    value: typed?.text ?? saved,
    onInput,
    onBlur: () => problem || setTyped(undefined),
    'aria-invalid': problem !== undefined,
    'aria-describedby': problem && `${id}-problem`,
  };
  const control = (): JSX.Element => {
    if (typeof value === 'boolean')
      return <input id={id} type="checkbox" checked={value} onChange={() => onChange(!value)} />;
    if ('min' in option)
      return <input {...shared} type="number" min={option.min} max={option.max} step={option.step ?? 'any'} />;
    if ('choices' in option && option.choices) {
      return (
        <select {...shared} value={saved}>
          {option.choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      );
    }
    const isLong = isList || /\n|.{40}/.test(String(option.default));
    return isLong ? <textarea {...shared} rows={4} wrap="off" spellcheck={false} /> : <input {...shared} type="text" />;
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {note && <span class="muted">{note}</span>}
      {control()}
      {problem && (
        <p class="mistake" id={`${id}-problem`} role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
