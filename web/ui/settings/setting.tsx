import type { JSX } from 'preact';
import { changeSettings, useSettings } from '../../settings/store.ts';
import { OptionField } from '../option-field.tsx';

type Simple = 'touch' | 'theme' | 'motion' | 'patterns' | 'countdown' | 'modEffects' | 'modPictures' | 'modSounds';

/** A switch, or a list if there are `choices`. */
export function Setting({ name, label, choices }: { name: Simple; label: string; choices?: string[] }): JSX.Element {
  const value = useSettings()[name];
  const option = choices ? { default: choices[0], choices } : { default: false };
  return <OptionField {...{ label, option, value }} onChange={(next) => changeSettings({ [name]: next })} />;
}
